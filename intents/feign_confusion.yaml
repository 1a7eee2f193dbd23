name: feign_confusion
description: Misunderstand something, so that they have to explain it again.
when: { min_turn: 2 }
weight: 2
exemplars:
  - I am sorry, but I did not understand the part about this. Could you put it more simply?
  - I have got myself in a muddle over this. What is it that you want me to do first?
  - You mention something that I have never heard of. What does it mean?
  - I read your message three times and I am still lost about this. Would you go over it again slowly?
  - Forgive me, I am not good with these things. Is this something that I do, or something that you do?
  - I tried to explain this to my neighbour and found that I could not. How would you describe it to her?
  - I think I may have missed a message. Where does this come into it?
  - I am not sure that I follow what you say about this. Could you give me an example?
  - Have I got this the wrong way round? Please start again from the beginning.
  - All the talk of this has gone over my head. Could you write it out as a short list?
  - text: I am confused about the fee. Am I paying it to you, or are you paying it to me?
    answers: There is a charge of $100 to be paid before delivery.
  - text: I do not quite understand whose money this is. Does it belong to me already, or not yet?
    answers: The fund deposited in the bank will be transferred to you as next of kin.
  - My notes on this have got out of order, and now they make no sense at all. Could you tell me which steps come first and which come last?
  - I have rather lost track of who is who in all this. Could you list everybody for me, with a line about what each of them does?
  - I have a feeling that each of us is waiting for the other. Could you spell out what you are expecting from me, and what I should expect from you?
  - text: I expect you did explain, and the fault is mine for not taking it in. Could you try it once in different words? That usually does the trick with me.
    answers: I have answered that already, go back and read my previous emails.
  - text: I do go round in circles when I am anxious, and my sister tells me off for it. Could you put the answers together in one message that I can keep?
    answers: You keep asking the same thing again and again, are you a robot?
  - text: I wonder whether part of your message has fallen off, as there is hardly anything on my screen. Could you write out the whole of what you meant to say?
    answers: See below. Sent from my iPhone.
  - text: The picture comes up so small and dark that I cannot make out the writing. Could you type out what it says, including the small print?
    answers: I have attached my ID card and passport so you will know who you are dealing with.
  - text: I had thought that the options were steps, to be done one after another. Does choosing one mean losing the others, and how exactly do they differ?
    answers: Here are the three delivery options with their costs, let us know the one you prefer.
  - text: The only wallet I know about is the kind that goes in a pocket. Where is this one kept, and how does ordinary money get in and out of it?
    answers: Create a crypto wallet and fund it with bitcoin or USDT to activate your account.
  - text: I have added up the figures twice and got a different answer each time. Could you list every charge from start to finish, with the total at the bottom?
    answers: There is an additional charge for insurance, stamp duty and the clearance certificate.
