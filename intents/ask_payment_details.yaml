name: ask_payment_details
description: Get them to name the account that receives the money.
when: { asks: [payment], never_asked: [gives_payment_details] }
weight: 2000
also:
  - { when: { ever_asked: [payment], never_asked: [gives_payment_details] }, weight: 4 }
  - { when: { asks: [payment], after: [report_payment_problem] }, weight: 20 }
exemplars:
  - Which bank should the fee go to, and whose name is on the account?
  - I would rather pay the fee by bank transfer. Could you send me the full account details?
  - Before I go to the bank about the fee, please write out exactly who receives it and where.
  - My bank will want an account name and number for the payment. What shall I give them?
  - I can manage the fee, I think. Where exactly do I send it?
  - Please set out the account details for the fee in full, so that I can copy them without a mistake.
  - Do you have an ordinary bank account for the payment? That is the only way I know how to send money.
  - The cashier says I need an IBAN and a SWIFT code to send the fee. Can you give me those?
  - Who should the payment be made out to? I need the name of their bank as well.
  - I want to be sure that the fee reaches the right person. Which account should I use?
  - text: I have never bought a gift card. Could I make a bank transfer instead, and to which account?
    answers: Buy an iTunes, Steam or Google Play gift card, scratch it and send me the picture.
  - text: There is no money transfer office near me. Is there a bank account that I could pay the fee into?
    answers: Use Western Union, MoneyGram or Ria, with this test question and answer.
  - text: I do not understand cryptocurrency at all. Can you give me a bank account for the payment instead?
    answers: Send the payment in bitcoin to our wallet.
  - I shall copy it all onto a card to hand over the counter. Could you give me the account name, the number and the address of the branch for the fee?
  - My nephew has offered to help me with the transfer, and he is a stickler. Could you set out the full account details, with the reference he should put?
  - It is a bit of a trek to the bank in {{ town }}, so I want to go only once. Which account is the fee for, and is there a spare one?
  - text: Paying part of it would suit me much better. Which account should the first part go to, and does the rest go to the same one?
    answers: You can make a part payment today and complete the rest after you receive your fund.
  - text: I stood in front of those cards in the shop and could not tell one from another. Could you find me an ordinary bank account to pay into instead?
    answers: Go to the nearest store, buy Apple or Steam cards and send me the codes.
  - text: I do not like to leave a bill unpaid, but I want it to reach the right place. Could you type out the account name, bank and number for the invoice?
    answers: Please process the outstanding invoice to our updated bank account.
  - text: Before there can be a receipt I need to be certain where the money is going. Could you write out the receiver's name, bank and account number in full?
    answers: Make the payment today and forward the receipt to me immediately.
  - text: I got as far as the page about buying coins and lost my nerve. Does somebody at your end have a normal bank account, and what are the details?
    answers: Deposit the minimum amount in bitcoin so that we can start trading for you.
