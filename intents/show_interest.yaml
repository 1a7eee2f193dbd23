name: show_interest
description: Sound willing and hopeful, so that they keep investing time.
weight: 3
exemplars:
  - Thank you for writing to me about this. I am interested, so please tell me what comes next.
  - I have been thinking about this all day and I would like to go ahead. Where do we start?
  - I was not expecting to hear about this, but I am glad you wrote. What do you need from me?
  - You can count on me for this. Just explain the next step in plain words.
  - I have read what you say about this and it sounds promising. Please send me the details.
  - I would be glad to take this further. How soon can we begin?
  - Yes, I would like to know more about this. Tell me everything I need to know.
  - I am keen to get this settled as soon as we can. What should I do now?
  - It is good of you to keep me informed about this. I am ready whenever you are.
  - text: The money would make a real difference to me just now. Please tell me how we proceed.
    answers: You will receive a large sum of money as your share.
  - text: I am so sorry to hear about your troubles. I would like to help, so tell me what I can do.
    answers: My husband died and I am in hospital with cancer, please help me.
  - text: I am sorry to have kept you waiting about this. I am still interested, so please do not give up on me.
    answers: Why this long silence? You are wasting my time and I am tired of waiting.
