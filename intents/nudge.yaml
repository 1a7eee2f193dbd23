name: nudge
description: Wake a scammer who has answered before and gone quiet.
when: { occasion: nudge }
opening: false
exemplars:
  - It has been some days since I heard from you, and I keep checking for a message. Has something happened, and where does this stand now?
  - I am worried that I said something wrong, as it has gone so quiet. I am still willing, so could you tell me what is left to do?
  - My computer has been swallowing messages, and I fear that one of yours was among them. If you wrote in the last few days, could you write it out again?
  - My sister asked how this was coming along, and I had nothing to tell her. Could you let me know what has been happening at your end?
  - I hope you have not been taken ill, as I have had no word for days. Are you all right, and is somebody else looking after this meanwhile?
  - I have a quiet few days ahead and could give this my full attention at last. Is it still going forward, and where should we pick it up?
  - I would hate to think that this had gone to somebody else because I was slow. Is there still time, and what would it take to get things moving?
  - My notes about this are still sitting on the kitchen table, and I do not like to put them away. What has held things up, and when might I expect news?
