name: report_payment_problem
description: Say that an attempt to pay failed, and ask for another account.
when: { ever_asked: [gives_payment_details], after: [stall] }
weight: 3000
also:
  - { when: { asks: [payment], ever_asked: [gives_payment_details], min_turn: 2 }, weight: 20 }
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
  - The cashier tried it, frowned and fetched the manager, and in the end nothing was sent. Could you find me a different account before I go back?
  - My nephew tried to set up the payment for me, but the screen said that the receiver could not be verified. Which other account could we try?
  - They would not take the payment without the receiver's home address and the address of the branch. Could you get me both, and a second account to be safe?
  - text: I have no slip to show you, because they handed my form back and said that the payment could not be made. Is there another account that they might accept?
    answers: I am waiting for the payment slip, scan it and send it to me now.
  - text: Please do not send anybody to collect it, as the transfer was refused and the money never left. Could you give me a different receiver, with all the details?
    answers: Send the MTCN and the sender's name so that our cashier can pick up the money.
  - text: The bank was unhappy that the name on the account is not the one I have been writing to. Could you explain the connection, or give me an account in your own name?
    answers: Pay into the account of our secretary, here are the account name and number.
  - text: I tried the wallet address ever so carefully, but it keeps telling me that it is not valid. Have you another one, or better still a bank account?
    answers: Here is our bitcoin wallet address, send the amount and give me a screenshot.
  - text: I am sorry to say that the new details fared no better, and I felt quite foolish at the counter. Could you ask your bank what is wrong, and find me another account?
    answers: Use this new account instead, the other one has a problem.
