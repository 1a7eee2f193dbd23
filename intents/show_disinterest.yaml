name: show_disinterest
description: Cool off, but leave the door open, so that they have to win us back.
when: { min_turn: 3 }
weight: 0.7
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
