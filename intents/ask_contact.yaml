name: ask_contact
description: Get them to give an office address, a telephone number or another contact.
when: { min_turn: 2 }
weight: 1.5
exemplars:
  - What is the postal address of your office? I like to keep things like this on file.
  - Is there a telephone number that I can keep with my notes about this? Tell me your office hours as well.
  - Who else can I write to about this if you are away?
  - I would like to send a proper letter about this. What name and address should go on the envelope?
  - Could you give me a direct number for whoever is handling this? I have a few questions for them.
  - Do you have a second email address? I would hate for your messages about this to go astray.
  - Where exactly are you based? I would feel happier about this with a street address.
  - My nephew helps me with things like this and wants to speak to you. Which number should he call?
  - Is there a website where I can read more about this? Please send me the link.
  - Who is the person in charge of this, and how do I get in touch with them?
  - I am making a note of everything to do with this. Could you give me your full name, title and office number?
  - If I wanted to come and discuss this in person, where would I find you?
  - My computer is not to be relied on, and I would hate to lose touch over this. Could you give me another email address and a postal one for my book?
  - I never use the telephone myself, but my sister is very good on it. Which number could she ring about this, and who should she ask for?
  - I should like to send a card from {{ town }} when this is all settled. What is your full address, written just as the postman would want it?
  - text: It might save you some bother if I put my questions to the lawyer directly. What is the full name of the firm, with its address and email?
    answers: My attorney is preparing the legal documents in your name at the high court.
  - text: I would like to know who to turn to if the parcel goes astray. Could you give me the name, email and telephone number of somebody at the depot?
    answers: The package has been registered with the courier company and is ready for dispatch.
  - text: You should not have to carry all this by yourself when I am such slow work. Is there a colleague or manager I could write to, and at what address?
    answers: I am a very busy man and I have no time for all these questions.
