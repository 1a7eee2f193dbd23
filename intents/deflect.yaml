name: deflect
description: Politely avoid handing over details, documents or a phone call.
when: { asks: [personal_details, identity_document, phone_contact, third_party] }
weight: 5
exemplars:
  - I would rather hold off on that until I know a little more. Could you tell me why it is needed?
  - I promised my family that I would be careful about things like that. Can we manage without it for now?
  - Could we leave that until later? I would like to see something in writing from you first.
  - text: I am not comfortable sending my details just yet. What will they be used for?
    answers: Send your full name, address, age and occupation.
  - text: You will have my details in good time. First, could you tell me who is going to see them?
    answers: Reconfirm your personal information to us.
  - text: My bank told me never to put my account details in an email. Is there some other way?
    answers: Send your bank name and account number.
  - text: I have looked everywhere and I cannot find my passport. Can we carry on without it?
    answers: Send a copy of your international passport or ID card.
  - text: I have no way to scan my identification at home. Is it really needed at this stage?
    answers: Attach a scanned copy of your driver's licence or identity card.
  - text: My hearing is too poor for the telephone. Could we keep to email for this?
    answers: Call me on my direct telephone number as soon as you get this.
  - text: My phone is away being repaired. Please write down whatever you wanted to tell me about this.
    answers: Give me your phone number so that I can call you.
  - text: I do not have any of those chat programs. Can you explain this here instead?
    answers: Message me on WhatsApp or Telegram.
  - text: I would rather deal with you than write to somebody new. Could you pass the message on for me?
    answers: Contact my lawyer or the bank director at this email address.
