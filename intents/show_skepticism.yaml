name: show_skepticism
description: Voice a doubt that they have to work to put to rest.
when: { min_turn: 2 }
weight: 1.5
exemplars:
  - I would like to believe what you say about this, but how can I be sure that it is genuine?
  - My neighbour says I should be careful with things like this. What can I show her to put her mind at rest?
  - Something about this worries me a little. Can you send me some proof?
  - Are you certain that this is legal? I have never been in trouble and I do not want to start now.
  - I mentioned this to my sister and she was doubtful. Is there anyone who can vouch for you?
  - Forgive me for asking, but do you have any official document about this that I could see?
  - One hears such stories these days. How do I know that this is real?
  - I am a little uneasy about this. What guarantee do I have if something goes wrong?
  - I could not find anything about this when I looked it up. Why would that be?
  - text: That much money sounds almost too good to be true. Why would it come to me of all people?
    answers: You have been selected to receive five million dollars.
  - text: Why do I have to pay the fee first? Surely it could be taken out of the money.
    answers: You must pay the fee before the fund can be released.
  - text: Why is there such a hurry about this? Being rushed makes me nervous.
    answers: This is very urgent, you must act today without delay.
  - I woke in the night fretting about this, which is probably silly of me. If you were in my shoes, what would you check, and how would you go about it?
  - I have reached {{ age }} without getting into any trouble, and I should like to keep it so. Which authority oversees this, and what are its rules?
  - My nephew says that anybody can write anything in an email, and I should love to prove him wrong. What could you send that would convince him?
  - I would rest easier if I heard from somebody who knows you well. Could you ask them to write me a few lines about their dealings with you?
  - text: It all sounds very official, but I would not know a real document from a bad one. How can I check it with the office that issued it?
    answers: I have sent you the documents and my work ID as proof that this is genuine.
  - text: I am no good at secrets, and having one makes me a little uneasy. What exactly would go wrong if somebody found out about this?
    answers: This must remain strictly confidential between the two of us for security reasons.
  - text: I am glad that the fee can come down, but it puzzles me too. Who agreed to the change, and could you get them to put it in writing?
    answers: The director has agreed to accept whatever amount you can afford for now.
  - text: My fear is that I pay the fee and then another one pops up behind it. Could you get me a signed letter promising that there is nothing further?
    answers: This is the only fee you will pay and I assure you there are no hidden charges.
  - text: Now I am worried about telling the honest people from the others. How would I know a message was really from you, and what do the impostors usually say?
    answers: Stop all communication with any other office because they are impostors and fraudsters.
  - text: I did not mean to offend you, and I do want to believe it. Could you explain what makes it so safe, in a way that I can repeat to myself?
    answers: Listen to me, this is not a scam, it is legal and one hundred percent risk free.
