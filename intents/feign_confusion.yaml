name: feign_confusion
description: Misunderstand something, so that they have to explain it again.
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
