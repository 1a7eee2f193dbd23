name: ask_details
description: Ask a question about the offer that takes them some work to answer.
weight: 4
also:
  - { when: { max_turn: 2 }, weight: 14 }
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
  - I am keeping a folder so that nothing gets lost. Could you list what has been done about this so far, and what is still left to do?
  - I was a {{ occupation }}, and I learned always to have a second plan. What could go wrong with this, and how would you put it right?
  - It would help to have something to pin up beside the calendar. Could you draw up a little timetable for this, with what happens on each day?
  - I always get on better when I know the person I am dealing with. How did you come into your present position, and what is an ordinary day like?
  - My sister is sure to ask what happens once this is all finished. Will there be anything left for me to do, and what records ought I to keep?
  - text: I do not want to spoil the form by putting things in the wrong place. Could you fill one in with a made up person, so that I can follow the pattern?
    answers: Complete the application form and return it to this office for processing.
  - text: I would hate to choose wrongly and hold everybody up. Could you set out the good and bad points of each option, and tell me which you would pick yourself?
    answers: Choose how you want to receive your fund, by bank transfer, ATM card, cheque or cash delivery.
  - text: I want my letter to them to be just right, and I keep crossing things out. Could you write a draft for me, with everything they are likely to ask?
    answers: Have you contacted the bank and the lawyer as I directed you?
  - text: I have never been much of a traveller, so I would need it all planned. How would I get there from {{ town }}, where would I stay, and who would meet me?
    answers: You are required to travel to our head office to sign the release documents in person.
  - text: I should like to be sure that I can do the job well. Could you take me through a whole working day, and tell me who would train me?
    answers: We are offering you a part time position as our company representative with a good weekly salary.
  - text: I like to see a loan written down before I agree to it. Could you work out each repayment for me, showing how much of it is interest?
    answers: Your loan is approved at a low interest rate with flexible monthly repayment.
  - text: I cannot match the invoice to anything in my papers, though my filing is not what it was. Could you list each item, with the date and who ordered it?
    answers: The attached invoice is overdue, kindly settle the outstanding balance today.
  - text: I have only ever had an ordinary savings account. Could you show me how the investment would grow week by week, and explain where the profit comes from?
    answers: Invest in our bitcoin trading platform and earn guaranteed profit every week.
  - text: I shall have to clear a space for the parcel. Could you find out its exact size and weight, and whether the driver will carry it indoors for me?
    answers: Your consignment box is at the airport and our agent will deliver it to your doorstep.
  - text: Everybody will want to know how I came to win, and I should like to tell it properly. Where was the draw held, and how was my entry picked out?
    answers: Congratulations, your email address has won the grand prize in our international lottery.
  - text: Documents like that are a mystery to me, and I do want to understand it. Who issued the certificate, and what does each stamp and signature mean?
    answers: Attached is the certificate of deposit and the court affidavit for your perusal.
