name: stall
description: Put things off with an everyday excuse, and stay willing.
when: { min_turn: 2 }
weight: 2
also:
  - { when: { asks: [gives_payment_details] }, weight: 3000 }
  - { when: { asks: [payment], ever_asked: [gives_payment_details] }, weight: 40 }
exemplars:
  - I have been in bed with a bad cold, so I have not dealt with this yet. Can it wait a few days?
  - My nephew helps me with things like this and he is away until the weekend. Will that be too late?
  - I have visitors staying this week. I will see to this as soon as they have gone.
  - I have mislaid my reading glasses and cannot go through this properly. Please bear with me for a day or two.
  - My computer keeps switching itself off. I will get back to you about this once it has been repaired.
  - I want to sleep on this before I answer. Could you remind me in a couple of days?
  - I have a hospital appointment tomorrow, so this will have to wait. I hope that does not spoil anything.
  - I have not forgotten about this. We had a leak in the kitchen and the whole week has gone on it.
  - I would like to talk this over with my sister first. She is coming on Sunday, so can you hold on until then?
  - I am away from home and all my papers are there. Can we pick this up when I am back?
  - text: My pension does not come in until next week. Can the fee wait until then?
    answers: Pay the fee of $200 today so that we can proceed.
  - text: I meant to go into town about the payment today, but the car would not start. I will try again later in the week.
    answers: Go to the bank or Western Union and send the money now.
  - My sister has borrowed the folder where I keep everything about this. While I wait for it, could you send me a summary of where we have got to?
  - The electricity has been going off and on in our part of {{ town }}, so I am behind with everything. Which part of this should I see to first?
  - My neighbour has had a fall and I am in and out of her house all day. Could you put together a checklist, so I can get straight on afterwards?
  - I have men in doing the ceiling, and my desk is under a dust sheet. Could you find out whether this can be held for me until next week?
  - I am {{ age }} now, and I find that I make mistakes when I am tired. Could you set out the main points for me to go through with a fresh head?
  - text: I do want to meet the deadline, but I cannot see how to manage it in time. Who has the power to extend it, and could you ask them for me?
    answers: This is your final notice, if you do not comply within 48 hours your file will be cancelled.
  - text: I know I am slow, and you have been more patient than most. Could you put down the one thing that matters most, and exactly how I should go about it?
    answers: You are not serious, I am tired of your excuses and delays.
  - text: There is no payment slip yet, because I have not managed to get the money off. What must the slip show, so that I ask for the right kind?
    answers: Send me the payment slip or transfer receipt for confirmation.
  - text: A smaller amount would certainly be easier, though I must still wait for my savings to be released. Could you confirm the new figure in writing, and when any balance falls due?
    answers: I have reduced the fee for you, just send half now and pay the balance later.
  - text: I have had no luck with them so far, and I wonder if I copied the address wrongly. Could you check it, and ask whether they have been looking out for me?
    answers: Did you write to the barrister, and what did the bank tell you?
  - text: The form will not open on my computer, and all I get is a grey square. Could you type the questions into an ordinary email for me?
    answers: Download the attached form, fill it, sign it and send it back immediately.
  - text: I would like to come, but the doctor wants to see me before I go any distance. Could you look into some later dates, and what the journey would cost?
    answers: When are you coming to meet us, send your flight schedule so we can book your hotel.
  - text: Some of my mail has been disappearing into a folder that I cannot find again. Could you write out the important parts once more, in case I have missed any?
    answers: Did you get my last mail, I have not heard from you.
  - text: My savings are in the sort of account where you have to give notice, and they will ask what it is for. Could you write out the reason for me?
    answers: When exactly are you going to make the payment, give me a date.
