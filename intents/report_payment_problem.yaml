name: report_payment_problem
description: Say that an attempt to pay failed, and ask for another account.
when: { asks: [gives_payment_details], min_turn: 2 }
weight: 12
exemplars:
  - I tried to send the money this morning, but it would not go through. Do you have another account?
  - The clerk would not accept the details for the payment. Is there somebody else who can receive it?
  - I went to pay the fee and was told that the name does not match. Could you check it, or give me a different one?
  - The payment was refused and nobody could tell me why. Is there another way to get it to you?
  - I had no luck with the payment today. They said the receiver is blocked, so where else can I send it?
  - Every time I try to send the fee I get an error message. Have you got a second account that I could try?
  - My bank stopped the payment for a security check. They suggested that I ask you for an account at another bank.
  - I queued for an hour to send the money and then their system went down. Is there an account I could use instead?
  - They told me that something is missing from the details for the payment. Could you send them again in full, with a spare account just in case?
  - I am afraid the payment was declined twice. Does a colleague of yours have an account that would work?
  - The cashier said that she cannot send the money to that destination. Do you have a receiver somewhere else?
  - I could not get the payment to work, although I copied the details carefully. Are they still correct, or is there a newer account?
