name: ask_details
description: Ask a question about the offer that takes them some work to answer.
weight: 4
exemplars:
  - I have read your message twice. Could you explain what I would have to do about this, step by step?
  - How long do you think all of this will take? I like to know where I stand.
  - Before I decide about this, could you tell me a little more about how it came about?
  - I have never dealt with anything like this before. What happens first, and who arranges it?
  - What paperwork will there be for this? I would like to read it all beforehand.
  - Could you tell me more about this? I want to be sure that I have understood it properly.
  - Would I have to travel anywhere for this, or can it all be done from home?
  - Who else is involved in this, and what does each of them do?
  - Is there a deadline for this? Please tell me what happens if we miss it.
  - text: Will I have to pay tax on the money? I would not want any trouble later on.
    answers: The sum of ten million dollars will be paid to you as the beneficiary.
  - text: How exactly would the money reach me, and would it come all at once?
    answers: Your fund has been approved and will be released to you.
  - text: What exactly does the fee cover? Please break it down for me.
    answers: You are required to pay a processing fee of $150.
  - text: How did you come to choose me for this? I am curious, as we have never met.
    answers: I got your contact during my search for a reliable partner.
