name: deflect
description: Politely avoid handing over details, documents or a phone call.
# A first letter's form is best met with interest. Once they press, it needs an answer.
when: { asks: [identity_document, phone_contact] }
weight: 10
also:
  - { when: { asks: [identity_document, phone_contact], min_turn: 2 }, weight: 600 }
  - { when: { asks: [personal_details], min_turn: 2 }, weight: 60 }
  - { when: { asks: [third_party], min_turn: 2 }, weight: 6 }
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
  - text: I am hopeless on the telephone. Please write down whatever you wanted to tell me about this.
    answers: Give me your phone number so that I can call you.
  - text: I do not have any of those chat programs. Can you explain this here instead?
    answers: Message me on WhatsApp or Telegram.
  - text: I would rather deal with you than write to somebody new. Could you pass the message on for me?
    answers: Contact my lawyer or the bank director at this email address.
  - I promised my nephew that I would let him look over anything like that first. Could you write a few lines for him, explaining why it is needed?
  - I would feel braver about that part if it came nearer the end. What else can be got ready in the meantime, and could you make a start on it?
  - I was a {{ occupation }}, and we never did anything of that kind without a formal request. Could you draw one up for me on headed paper?
  - I am working up to that, but I have always been slow with new people. Could you describe exactly what happens afterwards, so that there are no surprises?
  - text: I never use the telephone, as I lose half of what is said and then agree to the wrong thing. Could you write out everything you would have told me?
    answers: Send me your mobile number so we can talk, it is better than email.
  - text: It would only ring and ring, I am afraid, because I gave up on the telephone long ago. Could you put your questions in a list for me instead?
    answers: I have been trying to call you, reconfirm your correct telephone number.
  - text: My nephew once tried to teach me those messaging programs, and we both gave up. Could you copy whatever you wanted to show me into an email?
    answers: Add me on WhatsApp so that we can chat faster.
  - text: I think my identity papers may be in a box that went to my sister for safe keeping. Which other documents would do, and what must each of them show?
    answers: We need a copy of your valid ID card or passport for identification.
  - text: I tried to photograph my identification and got nothing but glare and my own thumb. Could you write me some simple instructions for doing it properly?
    answers: Snap the front and back of your driver's license and send the picture to me.
  - text: The library in {{ town }} may be able to copy documents for me, once their machine is mended. Could you find out whether the copy must be certified, and by whom?
    answers: We are still waiting for the scanned copy of your identification before we can proceed.
  - text: My post keeps going to the wrong house, so I dare not have anything important sent here. Is there somewhere near {{ town }} where I could collect it instead?
    answers: Reconfirm your home address and nearest airport for the delivery.
  - text: My neighbour had a parcel taken from her step, and it has made me wary about my address. Who exactly would be coming, and how would I recognise them?
    answers: The courier cannot deliver without your full residential address.
  - text: I am thinking of opening a separate account for this, to keep things tidy. Could you find out which kind would be best, and what I should tell the bank?
    answers: Provide your bank account details where the fund will be transferred.
  - text: My statement has several long numbers on it, and I am frightened of giving the wrong one. Could you explain which ones you need and what each is for?
    answers: Send your account number, routing number and swift code for the wire transfer.
  - text: I started typing out my details, but the whole page vanished before I had finished. Which of them are really essential, and could you tell me the reason for each?
    answers: Fill in your full name, date of birth, occupation, marital status and nationality and send it back.
  - text: I get tongue tied with official people and would hate to say the wrong thing. Could you write to them first to introduce me, and show me what you put?
    answers: Write to the bank manager now with the contact below and request the release of the fund.
