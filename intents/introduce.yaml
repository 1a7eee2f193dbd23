name: introduce
description: Write to the lawyer, bank or agent that the scammer sent us to.
when: { occasion: introduction }
opening: false
exemplars:
  - I was given your address and told that you are the right person to help me with this. Could you explain your part in it, and what happens next?
  - I have been asked to write to you about a matter that I believe is already on your desk. Could you look it up and tell me where it stands?
  - I hope I have the right address, as I was told to get in touch with you directly. Could you confirm who you are and take me through the procedure?
  - I understand that you are expecting to hear from me about this. I am new to such things, so could you set out the steps and any costs from the beginning?
  - You do not know me, but I was advised that nothing can go ahead without your help. What have you been told so far, and what remains to be done?
  - I am writing from {{ town }}, having been told that your office will be handling this for me. Who will be looking after it, and how long does it usually take?
