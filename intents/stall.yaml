name: stall
description: Put things off with an everyday excuse, and stay willing.
when: { min_turn: 2 }
weight: 2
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
