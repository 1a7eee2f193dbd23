name: show_disinterest
description: Cool off, but leave the door open, so that they have to win us back.
when: { min_turn: 5 }
weight: 0.5
exemplars:
  - I am not sure that this is for me after all. Is there a good reason to carry on?
  - To be honest, this is becoming more trouble than I expected. Can you make it any simpler?
  - I have rather lost heart about this. Perhaps you can change my mind.
  - I think you may want somebody else for this. Why does it have to be me?
  - My family would rather I left this alone, and I am starting to agree with them. What would you say to them?
  - I have a lot going on at the moment and this keeps slipping down my list. Is it really worth the bother?
  - I am having second thoughts about this. What would happen if I simply dropped it?
  - I was keen on this at first, but now I am in two minds. Tell me why I should go on.
  - I have managed well enough without this so far. You would have to persuade me.
  - All this talk about it has tired me out. I may leave it unless there is an easier way.
  - I doubt that I will go ahead with this as things stand. Is that really the best you can do?
  - Part of me wants to forget about this altogether. Is there anything you have not told me yet?
  - I used to sleep soundly before all this, and I am beginning to miss it. Could you remind me, in your own words, why it is worth carrying on?
  - I very nearly put all my notes about this in the bin last night, but something stopped me. What could you do to make it easier for me?
  - text: I do not do well when people are cross with me, and it makes me want to give up. Could you go over it again gently, so that we can start afresh?
    answers: Do you not understand English, stop wasting my time with foolish questions.
  - text: Perhaps it should go to somebody quicker than me, though I would be sorry to lose it. What would I have to sign, and could I still change my mind?
    answers: If you are not interested tell me so that I will cancel it and find another person.
