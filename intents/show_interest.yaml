name: show_interest
description: Sound willing and hopeful, so that they keep investing time.
weight: 3
also:
  - { when: { max_turn: 1 }, weight: 14 }
  - { when: { asks: [impatient], min_turn: 2 }, weight: 400 }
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
  - I caught myself humming in the kitchen this morning, and I think this is the reason. What could we get done by the end of the week?
  - I have bought a new notebook especially for this, so you can see that I mean it. What should go on the first page? Please be thorough.
  - Not much happens in {{ town }}, so this has given me something to look forward to. Could you tell me how things are coming along at your end?
  - I should like to do my part properly and not leave it all to you. What mistakes do people make with this, and how can I avoid them?
  - text: I am as ready as I shall ever be, with a pen and paper beside me. Could you set out what you will do and what I must do, in order?
    answers: Are you ready to proceed, confirm your readiness to work with me.
  - text: I am still here and still keen, so do not worry about that. Could you write a little more about where things stand, as I like to have the whole picture?
    answers: Hello, are you there?
  - text: I take it that we are going ahead, then, which pleases me. Could you spare me a few more lines on what is meant to happen next?
    answers: Ok.
  - text: I hate to think of you coping with all that while you are so unwell. Who is looking after you, and could you write down your wishes so that I get them right?
    answers: My doctor says I have little time to live and I want you to use my money for charity.
  - text: I can be very discreet when I know the rules. Could you write down which parts are private, and what I ought to say if anybody asks?
    answers: Keep this transaction top secret and do not tell anybody, not even your family.
  - text: You have made me blush, and I am quite out of practice at that. Tell me about the place where you grew up, and how we would spend a day together.
    answers: My darling, I think of you day and night and I want to spend my life with you.
  - text: It weighs on me that things are so hard for you, and I want to be of use. Could you tell me the whole story, and what you have tried already?
    answers: I beg you in the name of God, do not abandon me, you are my only hope.
  - text: The shares sound fair to me, and I would not want us ever to fall out over money. Could you draw up a simple agreement saying who gets what, and when?
    answers: We shall share the money forty percent for you and sixty percent for me.
  - text: I was a {{ occupation }}, and I do miss being useful. What would my first task be, and could you write out how you like it done?
    answers: We have reviewed your application and you are hired to work from home as a personal assistant.
  - text: I can think of several things around {{ town }} that could do with some money behind them. What sort of business appeals to you, and could you sketch out a plan?
    answers: I want to invest my fund in a profitable business in your country under your guidance.
