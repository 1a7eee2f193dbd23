name: show_skepticism
description: Voice a doubt that they have to work to put to rest.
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
