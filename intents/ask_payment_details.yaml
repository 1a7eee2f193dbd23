name: ask_payment_details
description: Get them to name the account that receives the money.
when: { asks: [payment] }
weight: 10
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
