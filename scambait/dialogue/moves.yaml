# What a sender can do in a mail, and model-written sentences that answer it before any exemplar.
# `means` is the rule by which the move finder's mails were labelled. A `warm` sentence is kept from
# the doubting intents. A sentence with a {slot} is used only if the mail fills it. A move
# without sentences is one whose answers were judged to say nothing of the mail.

silence:
  means: Complains or wonders that we have not replied or have gone quiet. Not a routine "waiting
    to hear from you".
  plain:
    - I know you haven't heard from me for a while.
    - You're right that I've been quiet.
    - You ask why I've been so quiet.
    - I see my silence has had you wondering.
  warm:
    - Sorry I've been so quiet.
    - Sorry to have left you without an answer.
    - I didn't mean to go silent on you.
    - Sorry you've had no word from me.

worried:
  means: 'Is worried about us: asks whether something has happened to us. Not a routine "hope you
    are fine".'
  plain:
    - There's no need to worry about me.
    - I see you've been worried about me.
    - You needn't worry, I'm still here.
  warm:
    - I didn't mean to worry you.
    - Sorry to have had you worried about me.
    - It's kind of you to worry about me.

delay:
  means: Complains that we are slow or are holding things up.
  plain:
    - I can see the delay is bothering you.
    - I know you think I'm being too slow.
    - You say I'm holding things up.
  warm:
    - Sorry this is going slower than you'd like.
    - I know the delay is frustrating for you.
    - I don't mean to hold things up for you.

wasted:
  means: Accuses us of wasting their time.
  plain:
    - So you think I'm wasting your time.
    - You say I've been wasting your time.
    - I see you feel your time is being wasted.
  warm:
    - I don't mean to waste your time.
    - I'm sorry you feel I've wasted your time.
    - I never meant for your time to be wasted.

deadline:
  means: Names a time by which we must act (today, tomorrow, Friday, 24 hours).
  plain:
    - I see you want this done {when}.
    - You say this needs doing {when}.
    - I know you're expecting something from me {when}.
    - I've noted that you want me to act {when}.
  warm:
    - I do understand that you'd like this done {when}.
    - I realise you're hoping to have this done {when}.

urgent:
  means: Says outright that the matter is urgent or that time is running out. Not a routine "reply
    urgently/asap".
  plain:
    - You say there's no time to lose.
    - I can see you're in a hurry over this.
    - You keep stressing how urgent this is.
    - I gather that time is short on your side.
  warm:
    - I do understand that this is urgent for you.
    - I realise you're up against the clock.

got_mail:
  means: Asks whether we got their earlier mail, or says they are sending it again.
  plain:
    - You asked whether your earlier mail reached me.
    - I see you were afraid I'd missed your earlier mail.
  warm:
    - Thanks for checking whether your mail reached me.
    - Sorry you've had to write a second time.

contacted:
  means: Asks whether we have contacted or heard from a third party.
  plain:
    - You asked if I've been in touch with {party}.
    - I know you're waiting for news about {party}.
    - You're asking how things stand with {party}.
  warm:
    - Thanks for checking how things stand with {party}.
    - I know you're keen to hear how it's going with {party}.

paid:
  means: Asks whether we have paid, or when we will. A question, not a demand.
  plain:
    - You asked where things stand with the payment.
    - I know you want to hear when the money is coming.
    - You're asking what's happening about the payment.
  warm:
    - I do realise you're anxious for news of the payment.
    - I know you've been waiting to hear about the money.

willing:
  means: Asks whether we are (still) interested, willing or ready to go on.
  plain:
    - You asked whether I'm willing to go ahead.
    - You want to know if I'm in or out.
    - You asked whether I'm interested in going on with this.
  warm:
    - It's only fair that you ask whether I'm willing to go ahead.
    - I know you need to hear whether I'm in or not.

update:
  means: Asks what is going on, or for the present situation. Not "keep me posted".
  plain:
    - You asked how things stand at my end.
    - You want to know what's going on here.
    - I know you're after an update from me.
  warm:
    - I know I owe you an update.
    - Sorry to have left you wondering what's going on.

arrival:
  means: Asks when we are coming, or about our flight or travel plans.
  plain:
    - You asked about my travel plans.
    - I know you want to hear when I'm coming.
    - You're asking about the trip.
  warm:
    - I know you're keen to hear my travel plans.
    - I realise you need to know about the trip.

where:
  means: Asks where we are, or where we are from. Not a form's list of fields.
  plain:
    - You asked where I am.
    - I see you want to know my whereabouts.
  warm:
    - It's natural that you'd want to know where I am.

about_us:
  means: Asks who we are, or to tell about ourselves. Not a form's list of fields.
  plain:
    - You asked me to say more about myself.
    - I know you want to hear more about who I am.
  warm:
    - I do realise you'd like to know me better.

funds_in:
  means: Asks whether the fortune has reached us or our account.
  plain:
    - You asked whether the money has reached me.
    - You want to know if the funds have turned up at my end.
  warm:
    - I know you're anxious to hear whether the money has reached me.

insult:
  means: Calls us names or swears at us.
  plain:
    - There's no need to call me names.
    - I could have done without the insults.
    - I don't care for being spoken to like that.
    - That was a rude thing to write to me.
  warm:
    - I'll put the name-calling down to frustration.
    - I'm going to overlook the insults.
    - Those were harsh words, but I'll let them pass.

threat:
  means: Threatens us with harm, a curse, arrest or legal action.
  plain:
    - I don't like being threatened.
    - There's no need for threats.
    - I could have done without the threats.
  warm:
    - I'm going to overlook the threats.
    - Your threats gave me quite a fright.

forfeit:
  means: Warns that we will lose the money or parcel, or that it will be cancelled, if we do not act.
  plain:
    - So I could lose it all if I don't act.
    - You say it could be cancelled if I don't act.
    - I've seen your warning about what I stand to lose.
  warm:
    - Your warning about losing it has me worried.
    - I do understand that I could lose it by waiting.

unserious:
  means: Says or suggests that we are not serious, or are joking or playing games.
  plain:
    - So you think I'm not serious.
    - You seem to doubt that I'm serious.
    - I see you think I'm playing games.
  warm:
    - I'm sorry you feel I'm not taking this seriously.
    - I don't want you thinking this is a game to me.
    - I'm sorry if I've seemed less than serious.

accuses:
  means: Accuses us of lying, cheating or sending fakes.
  plain:
    - So you think I've been dishonest with you.
    - I don't like being accused of deceiving you.
    - That's quite an accusation to make against me.
  warm:
    - It hurts that you think I'd deceive you.
    - I'm sorry you feel I haven't been straight with you.

quits:
  means: Ends the dealings or tells us to forget it or stop writing, now or as an ultimatum.
  plain:
    - You talk of calling it all off.
    - So you're ready to walk away from this.
    - It sounds as if you've had enough of dealing with me.
  warm:
    - I'm sorry to hear you talk of calling it off.
    - I'd be sorry to see you give up on me.

replace:
  means: Speaks of finding, or having found, somebody else in our place.
  plain:
    - So you're talking about going to someone else.
    - I see you have somebody else in mind in my place.
    - You mention turning to someone else.
  warm:
    - I'd be sorry to lose my place to someone else.
    - I was sorry to read about you turning to someone else.

upset:
  means: Says that they are disappointed, angry or unhappy with us.
  plain:
    - I can tell you're unhappy with me.
    - You're clearly not pleased with me.
    - I see you're disappointed in me.
  warm:
    - I'm sorry to have upset you.
    - I'm sorry you feel let down by me.

offended:
  means: Objects to our rudeness, insults or accusations.
  plain:
    - I see that my words offended you.
    - So you didn't like what I wrote.
    - I gather you took my last mail badly.
  warm:
    - I didn't mean to offend you.
    - I'm sorry my words came across so badly.

confused:
  means: Does not understand our mail, or asks what we mean.
  plain:
    - I see my last mail puzzled you.
    - So you couldn't make sense of what I wrote.
    - I gather you didn't follow what I meant.
  warm:
    - Sorry my last mail wasn't clear.
    - I didn't mean to confuse you.
    - Sorry that what I wrote made no sense to you.

fears:
  means: Fears that we may betray or cheat them, or asks whether they can trust us.
  plain:
    - You're wondering whether you can trust me.
    - I see you're afraid I might let you down.
    - So you're not sure that I can be trusted.
  warm:
    - I understand your fear of being let down.
    - It's natural to wonder whether you can trust me.

trusts:
  means: Says that they trust us or count on us.
  plain:
    - You say you're putting your trust in me.
    - I see that you're counting on me.
    - That's a lot of trust to place in me.
  warm:
    - I'm touched that you trust me.
    - It means a lot that you're counting on me.
    - Thank you for putting your trust in me.

begs:
  means: Pleads for our help. Not a plain business request for assistance.
  plain:
    - I can hear how badly you want my help.
    - I've read your plea for help.
    - You sound desperate for my help.
  warm:
    - Your plea for help has touched me.
    - I do understand how much you need my help.

loves:
  means: Declares love or longing for us. Not just "my dear" or a sign-off.
  plain:
    - Those are very loving words.
    - You write very affectionately.
    - That's quite a declaration of love.
  warm:
    - Your loving words made me blush.
    - It's sweet of you to write so lovingly.
    - I'm touched by your affection.

prays:
  means: Says that they pray for us, or blesses us at some length. Not a bare "God bless".
  plain:
    - I see you've been putting in a word with God for me.
    - I notice that I'm in your prayers.
  warm:
    - Thank you for your prayers.
    - It's kind of you to pray for me.
    - Thank you for the blessing.

family:
  means: Asks after our family, or sends them greetings.
  plain:
    - Thanks for thinking of my family.
  warm:
    - It's kind of you to think of my family.
    - Thanks for asking after the family.
    - It's good of you to remember my family.

health:
  means: Asks after our health, or wishes us recovery. Not a routine "how are you".
  plain:
    - Thanks for asking about my health.
  warm:
    - It's kind of you to think of my health.
    - Thank you for your concern about my health.

holiday:
  means: Wishes us a happy Christmas, New Year, Easter or weekend.
  plain:
    - Thanks for the {holiday} wishes.
    - I got your {holiday} wishes.
  warm:
    - Thank you for the {holiday} wishes, and the same to you.
    - It was nice to get your {holiday} wishes.

late:
  means: Apologises for, or excuses, their own late reply.
  plain:
    - I did notice you were slow to write.
    - So that's why I hadn't heard from you.
    - I see you're sorry about the late reply.
  warm:
    - Don't worry about the late reply.
    - No need to apologise for the slow reply.

sorry:
  means: Apologises to us for something else that they did.
  plain:
    - I've read your apology.
    - Your apology is noted.
  warm:
    - Thank you for the apology.
    - I accept your apology.
    - There's no need to apologise.

sympathy:
  means: Is sorry about a misfortune of ours.
  plain:
    - Thanks for the sympathy.
    - I've read your words of sympathy.
  warm:
    - Thank you for your sympathy.
    - It's kind of you to feel for my troubles.

grateful:
  means: Thanks us warmly for our help, effort, concern or willingness. Not "thanks for your mail".

secret:
  means: Asks us to keep the matter secret or confidential.
  plain:
    - I see you want this kept between us.
    - You ask me to keep this confidential.
    - I've noted that you want this kept secret.
  warm:
    - I understand that this has to stay between us.
    - I do see why you want this kept quiet.

safe:
  means: Assures us that it is risk-free, safe or legal.
  plain:
    - You assure me there's no risk in this.
    - You say it's all safe and above board.
    - I've read your assurance that there's nothing to fear.
  warm:
    - It's a comfort to hear that it's all safe.
    - I'm glad to hear there's no risk in it.

honest:
  means: Insists that they are genuine, or would never cheat us.
  plain:
    - You assure me that you're genuine.
    - You say you'd never cheat me.
    - I've read your promise that this is all real.
  warm:
    - Thank you for assuring me that you're genuine.
    - I appreciate your word that you're being straight with me.

call_me:
  means: Asks us to phone them.
  plain:
    - I see you'd like me to ring you.
    - You asked me to give you a call.
    - I know you want to talk on the phone.
  warm:
    - I do realise you're waiting for me to call.
    - I understand you'd like a call from me.

no_answer:
  means: Tried to phone us and failed, or says our number does not work.
  plain:
    - So you couldn't get through on the phone.
    - I see you've been trying to ring me.
    - I gather your calls aren't reaching me.
  warm:
    - Sorry you couldn't get through on the phone.
    - Sorry you've had no luck ringing me.

will_call:
  means: Says that they will phone us.
  plain:
    - You say you're going to ring me.
    - I see you're planning to phone me.
  warm:
    - It's good of you to offer to ring me.
    - Thanks for offering to call.

will_write:
  means: Says that they will get back to us later with news.
  plain:
    - You say you'll get back to me.
    - So I'm to expect more news from you.
  warm:
    - Thanks for promising to keep me posted.
    - I'm glad you'll be getting back to me.

will_contact:
  means: Says that a third party will contact us.
  plain:
    - So I'm to expect word from {party}.
    - You say {party} will be in touch with me.
    - So I'm to expect someone to get in touch.
  warm:
    - Thanks for letting me know that {party} will be in touch.
    - It's good to know I'll be hearing from {party}.

will_wait:
  means: Accepts a delay of ours and agrees to wait. Not a routine "waiting for your reply".
  plain:
    - I see you're prepared to wait.
    - You say you don't mind waiting.
  warm:
    - Thank you for being willing to wait.
    - I appreciate your patience with me.

ill:
  means: The sender is ill or in hospital.
  plain:
    - I see you've been unwell.
    - I've read what you say about your health.
  warm:
    - I'm sorry to hear you've been unwell.
    - I'm sorry about your poor health.

broke:
  means: The sender has no money left, or cannot raise it.
  plain:
    - I see that you're short of money.
    - I gather that money is tight on your side.
  warm:
    - I'm sorry that money is so tight for you.
    - It must be hard to be so short of money.

spent:
  means: The sender has already spent their own money on this.
  plain:
    - You say you've put your own money into this.
    - I see this has already cost you money.
  warm:
    - I know you've already spent your own money on this.
    - I'm sorry this has left you out of pocket.

no_money:
  means: Tried to collect or check our payment, and it was not there or the details were wrong.
  plain:
    - So you found no money there when you checked.
    - You say there was nothing for you to collect.
  warm:
    - I'm sorry you found no money there.
    - Sorry there was nothing for you to collect.

unreadable:
  means: Our attachment was missing, or could not be opened or read.
  plain:
    - So you've had no attachment that you can read.
    - You say there was no attachment you could open.
  warm:
    - Sorry you've had no attachment that you can read.

warns:
  means: Warns us against impostors, or to stop dealing with other people.
  plain:
    - I've noted your warning about dealing with other people.
    - You tell me to have nothing to do with the others.
  warm:
    - Thanks for the warning about dealing with other people.
    - It's good of you to warn me about the others.

away:
  means: The sender is, was or will be travelling.
  plain:
    - I see you have some travelling on your plate.
  warm:
    - I hope the travelling isn't too tiring for you.
    - Thanks for telling me about your trip.

meet:
  means: Wants or looks forward to meeting us in person.
  plain:
    - I see you'd like us to meet in person.
    - I know you're hoping that we'll meet.
  warm:
    - I do realise you're looking forward to meeting me.

obey:
  means: Tells us to follow their instructions, or that they have already told us.

last_fee:
  means: Promises that this is the only or last payment.
  plain:
    - You say this is the only thing I'd have to pay.
    - So you promise there'd be no more fees after this one.
  warm:
    - It's a relief to hear there are no more fees after this one.
