name: ask_contact
description: Get them to give an office address, a telephone number or another contact.
weight: 1.5
exemplars:
  - What is the postal address of your office? I like to keep things like this on file.
  - Is there a telephone number where I can reach you about this? Tell me the best time to ring as well.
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
