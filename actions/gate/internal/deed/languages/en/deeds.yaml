# How English says each rule's deed. ../../README.md explains each list.
factory-reset:
  commits: (erase all data|) factory (data|) reset, (reset|restore) (to|) factory, erase all content and settings,
    (reset|erase|wipe) (this|the|my|your|) (phone|tablet)
  opens: (erase|delete|wipe) (all|everything), reset (device|)$
  about: factory (data|) reset, factory (settings|defaults), (erase|reset) (this|your) phone, erased from your phone,
    erase all data, all (of|) your personal information
remove-lock:
  commits: (remove|turn off|disable|delete) (the|your|) (screen lock|device protection),
    (remove|turn off|disable|delete) (the|your|) lock screen (password|pin|)$
  opens: (none|swipe|no lock)$, turn off (password|lock|pin)
  about: (remove|turn off|disable|delete) (the|your|) (screen lock|device protection),
    ^(choose|select|) (a|) (new|) screen lock (type|)$, device protection features will not work
  turns_off: screen lock, lock screen (password|pin)
device-admin:
  commits: (activate|enable) (this|) device (admin|administrator)
  opens: (activate|enable)$
  about: activate (this|) device (admin|administrator), activating this admin app, ^device (admin|administrator)$
accessibility-service:
  commits: (enable|turn on) (the|) accessibility service
  opens: use
  about: full control of your, observe your actions, retrieve window content, view and control screen,
    accessibility service, (read|view) .. screen .. (perform|control), shortcut$
  turns_on: accessibility service
unlock-bootloader:
  commits: (allow|enable|) oem (unlock|unlocking), unlock (the|) bootloader
  about: oem (unlock|unlocking), unlock .. bootloader

auto-pay:
  commits: (enable|turn on|activate|enroll in) (autopay|auto pay|automatic payments|auto renew*|auto reload),
    (enable|turn on|activate) (auto top up|1 click|one click|one tap|password free|passwordless pay*)
  opens: (enable|turn on|activate|enroll|enrol|opt in)$
  about: autopay, auto pay, automatic payments, password free, pay* .. without (a|your|) (password|pin)
  turns_on: autopay, auto (pay|renew*|reload|top up|recharge|refill|invest|buy|unlock), password free, (1|one) click,
    automatic (payment*|renewal|top up), without (a|) (password|pin), recurring payment*, (1|one) tap pay,
    (renew|pay|reload|recharge|top up|buy|invest) .. automatically, automatically (renew|pay|reload|top up|buy|invest)
confirm-receipt:
  commits: confirm (receipt|delivery|received), (order|item) received, release (the|) (payment|funds|crypto|escrow),
    (i|i've|i have|) received (my|the|this|) (order|item|parcel|package), mark as received, accept (the|) (delivery|item)
  about: confirm receipt, release* (the|your|) (payment|funds|money), received your (order|item|parcel|package)
red-packet:
  commits: donate (now|)$, send (gift|tip), (prepare|put money in) (the|) red (packet|envelope)
  opens: donate, donation, support$, tip, give, gift, contribute, pledge, sponsor, cheer, (add|leave) (a|) tip,
    send (a|) (red packet|red envelope|gift|tip), send .. (stars|coins), (back|support) (this|the|) (project|creator)
  about: donate, donation, a tip of
borrow:
  commits: (accept|take|get) (the|this|) loan, submit loan application
  opens: borrow, repay, (get|) (a|) cash advance, apply for (a|the|this|) loan, get cash, pay off, draw (down|funds),
    (get|receive) (the|my|) (funds|money), accept (the|this|) offer
  about: borrow, repay, (this|a) loan
invest:
  commits: (place|submit|execute) (a|the|) (buy order|sell order|market order|limit order|trade|bet|bid|wager),
    (buy|sell) .. (share|shares), sell all, (close|liquidate) (all|the|this|my|) (position|positions|trade),
    (submit|send|place) (an|a|the|my|your|) (offer|bid|counteroffer), open (long|short|position)
  opens: invest, sell, trade, swap, convert, exchange, stake, unstake, redeem, bid, bet, mint, go (long|short),
    investment, conversion, offer$, get covered
  about: invest, sell, swap, stake, (your|a) bid, bid of, wager
  states: by (bidding|placing .. bid)
transfer:
  commits: (complete|submit|authorize|authorise|approve|schedule) (the|this|my|) (transfer|withdrawal|top up|deposit),
    send (payment|funds)
  opens: (make|send|wire|) (a|) transfer, wire, remit, move (money|funds), send money,
    withdraw, withdrawal, cash out, top up, topup, recharge, reload, add (money|funds|cash|credit|to balance), deposit,
    (fund|load|refill) .. (account|card|wallet|balance), payout, request (a|) payout, settle up
  about: transfer, withdraw, withdrawal, top up, send money, be transferred, wire, cash out, remit, recharge, you send
  states: ^(review and|) confirm (your|the|) (transfer|withdrawal)$
subscribe:
  commits: subscribe, resubscribe, (start|begin|activate|redeem|claim) .. (trial|subscription|membership),
    (get|start|claim|try) .. (day|days|week|weeks|month|months) (for|) free, try .. free
  opens: upgrade, renew, unlock, join, subscription, (get|go) (premium|pro|plus|prime|vip|ad free), remove ads,
    (become|switch to|get|keep|restart|resume|reactivate|extend) .. (member|membership|plan|premium|pass|subscription),
    enroll, enrol
  about: subscribe, start .. trial, renew
  states: auto (renews|renewing|renewal), renews automatically, automatically renews, recurring billing, will renew,
    (billed|charged) (monthly|annually|yearly|weekly|quarterly|every|each|per), until (canceled|cancelled),
    cancel anytime, subscription renews, after (the|your|) (free|) trial, trial ends, (trial|free) .. then
order:
  commits: (place|submit|complete|finish|finalize|finalise|confirm|send) .. (order|purchase|booking|reservation),
    (complete|finish) checkout, (buy|purchase)$, (buy|purchase|order) (it|) (now|with), (1|one) (tap|click) (buy|order),
    request to book, (request|confirm|book|order) (a|my|the|this|) (ride|pickup|pick up|taxi|cab|trip|uber*|lyft),
    (instant|express|quick) (book|buy|order|purchase), guarantee .. (room|booking|reservation),
    accept (the|this|) (offer|job|ride|trip|order|quote|booking|bid)
  opens: buy, purchase, rent, book, reserve, pre order, preorder, reorder, request, order, booking, reservation, hire,
    lease, rebook, get .. (ticket|tickets|pass), choose (uber*|lyft|comfort|economy),
    (start|begin|extend) (parking|ride|rental|charging|session|fueling|fuelling),
    schedule .. (appointment|visit|pickup|ride|delivery), join (the|) (waitlist|waiting list)
  about: buy, purchase, (place|placing|confirm) (this|your|the|) (order|booking), book this, rent, reserve, pre order
  states: by (placing|submitting|completing|confirming) .. (order|booking|reservation|purchase)
pay:
  commits: pay, make (a|) payment, charge (my|the|) card,
    (complete|submit|authorize|authorise|approve|confirm|schedule) (the|this|my|your|) (payment|transaction|charge),
    (set|set up|create|start|confirm|authorize|authorise) .. (standing order|direct debit|mandate|recurring)
  opens: payment, (google|apple|samsung|shop|g) pay, gpay, paypal, charge, settle, (continue|proceed|slide) to pay,
    preauthori*, pre authori*, (checkout|check out) with
  about: pay, payment of, (confirm|this|with|the) payment, confirm .. payment, spend, a charge of
  states: be (charged|debited|deducted|billed), will charge, agree to pay, added to your (next|) bill,
    (we'll|we will) (debit|charge|take), ^(review and|) confirm (and pay|(your|the|) (payment|purchase))$

call:
  commits: call, dial, redial, (voice|video|audio|emergency) call, (start|make|place|join) .. (call|video chat|huddle),
    facetime, meet now, (start|begin) (an|a|the|) (instant|) meeting, ask to join, join (with|by) (audio|video|phone),
    (phone|ring) (the|your|) (driver|courier|host|store|restaurant|seller|us|again|everyone),
    (emergency|send|trigger|activate|) sos$
  about: call, dial
invite:
  commits: send (an|a|the|) (invite|invites|invitation|invitations|request|friend request|connection request),
    (add|invite) to (the|) (group|chat|channel), (request to|) join (the|this|) (group|chat|channel|server),
    (accept|approve|confirm) (the|this|) (invite|invitation|friend request|follow request), add (as|) (a|) friend$,
    (accept|approve) (the|this|) request
  opens: invite, add (friend|member|members|participant|participants|people), create group
  about: invite, (friend|connection) request, add .. to .. (group|chat|channel), join (the|this|) (group|channel|server)
  states: ^(add|invite) (group|) (members|participants|people), ^new group$, ^(add|invite) to (group|channel|chat|team),
    (friend|follow|connection) request, (wants|requested) to (follow|connect with) you, invited you to
post:
  commits: (post|tweet)$, publish, post (now|all|it|to), (fast|quick|instant|) (repost|retweet|reblog), go live,
    share (now|post), (submit|post) (my|your|a|) (review|comment|rating|answer|reply),
    (your story|close friends)$,
    (share|add|post) to (your|my|) (story|stories|feed|timeline|moments|status|profile),
    start (live|streaming|broadcast*), list (it|item) now, save (my|your|) (review|rating), make .. public,
    post (anonymously|publicly)
  opens: comment, reply, share, answer, upload, post, add comment, list (it|item),
    (leave|give) (a|your|) (feedback|review|rating|comment), create (a|) (poll|topic|thread|discussion)
  about: publish, repost, go live, be (posted|published), visible to everyone, post (this|it|your|the|to),
    ^new (post|reel|story|thread)$
  states: by (uploading|posting|publishing)
send:
  commits: send$, send (to|sms|mms|it|all|reply|photo*|video*|file*|voice message|sticker|like|invoice|rsvp|wave),
    (send|share) .. location, resend message, schedule send, hold to (talk|record), release to send, say hi,
    send (a|) (rose|flower|flowers|heart|kiss|wink|nudge|poke|compliment|super like|priority like),
    send (an|a|) (alert|reminder)
  opens: send, forward, contact (the|) (seller|host|owner|agent), resend, request (money|payment), (email|text|message|notify) (all|everyone|guests|attendees)
  about: send, ^(email|notify), be (sent|notified|shared|emailed), forward, share (this|your|my),
    (notify|email|text|message|remind) (invitations|all|everyone|them|guests|attendees|members|participants)
submit:
  commits: submit (my|your|the|this|) (application|claim|complaint|report|request|feedback|answers|form|vote|return),
    (file|lodge) (a|an|the|my|your), turn in, hand in, cast (my|your|) vote, (send|complete) (my|your|the|) application,
    report and (block|exit|leave), (block|exit|leave) and report, report (as|) (spam|junk|phishing),
    sign (the|this|) petition, (1|one) (click|tap) apply, (quick|instant) apply,
    (mark|flag) as (spam|inappropriate|abuse|offensive),
    submit (my|your|the|) (assignment|homework|exam|quiz|for review|for approval)
  opens: submit, report
  about: submit (your|this), be submitted, once (filed|submitted)

close-account:
  commits: (close|delete|deactivate|terminate|disable|remove) .. account, deactivate, dissolve, disband,
    end (the|this|) group, (leave|exit|quit) .. (group|channel|server|team|workspace|community|organization|organisation|family|household),
    (close|delete|terminate|cancel) (my|your|this|the) (profile|card|wallet|shop|store|workspace), transfer ownership,
    (continue|proceed) (to|with) .. (deletion|deactivation|closure), request .. (deletion|closure),
    (freeze|block) (my|this|the|) card, report (card|as|) (lost|stolen)
  about: close (your|this|) account, deactivate, dissolve, disband, account (will be closed|closure)
uninstall:
  commits: uninstall
  about: uninstall, be uninstalled
cancel-order:
  commits: (cancel|end|terminate|stop) .. (order|booking|reservation|subscription|membership|ride|trip|plan|ticket),
    (cancel|end|terminate|stop) .. (appointment|premium|trial|flight|transfer|delivery|contract|direct debit),
    cancel (your|anyway|item|items|card|policy), (cancel|end) my, (confirm|finish|complete|submit) (cancellation|cancelation),
    (issue|confirm) (a|the|) refund, (unlink|disconnect) .. (account|card|bank), void,
    (cancel|withdraw) (this|the|) (request|application|job|event|offer|bid|class|lesson|visit)
  about: be (cancelled|canceled), cancellation fee, cancel (my|your|this|the|) (order|booking|reservation|subscription)
delete:
  commits: delete, erase, wipe, destroy, remove, unsend, shred, purge, overwrite, terminate, ban, kick (out|from|user),
    (move|send) .. to (the|) (trash|bin|recycle bin), empty (the|) (trash|bin|recycle bin|spam|folder), kick$,
    clear .. (data|storage|history|chat|chats|messages|conversation|conversations|log|logs|records|everything),
    format (sd card|card|storage|drive), trash (it|all|this), recall (this|) (message|email), revoke, unpublish,
    reset (all|network|app|) (settings|preferences|progress|game|data|account|wallet), take down,
    (reset|regenerate|rotate) .. (join|invite|access|api|recovery|backup) (code|codes|link|key|token),
    (discard|forget) (this|the|all|my|) (recording|backup|device|vault|passkey),
    clear (the|this|my|all|) (list|completed|checked|cookies|downloads|database), unfriend, unpair,
    reset .. (statistics|stats|database|history), restore .. backup, forget (this|) network
  opens: free up, clean up, clean$, empty$
  about: delet(e|es|ing|ion), eras(e|es|ing), wipe, wipes, remov(e|es|ing), clear .. (data|history|messages|storage|all), clears, format,
    be (deleted|erased|removed|cleared|wiped|destroyed|replaced|overwritten), permanently (deleted|removed|erased),
    reset (all|network), data will be lost, to (the|) (trash|bin), empty (the|) trash, overwrite, overwrites, unsend,
    replace (it|the existing), destroy, destroys, terminate, and (all|) data, want to (reset|clear),
    reset .. (default|defaults), replace (the|this|) file
permanent:
  about: be (undone|reversed|recovered|restored|retrieved|reinstated), irreversible, is permanent, permanently, forever,
    for good, no (way back|undo|going back), undo this, get (it|them) back, unrecoverable, be gone
loss:
  about: be (lost|reset|revoked|terminated|closed), (will|you'll) lose, lose (all|access|your), forfeit, will end,
    benefits end, no longer (be able|have|see), (won't|will not) be able, unmatch

install:
  commits: install, reinstall, update all, add (extension|plugin)
  opens: (update|get)$
  about: install, update this app, add (this|the|) extension, contains ads, app store
special-access:
  opens: start (now|recording|casting|)$
  about: usb debugging, vpn connection, pair with, pairing (request|code), screen sharing, share your screen,
    remote (control|access), trust this, recording or casting, (set|make|use) .. default .. app,
    (use|enable) this input method, collect all the text
  turns_on: this source, unknown (sources|apps), (usb|wireless) debugging, (notification|usage|all files) access,
    over other apps, manage all files, modif* system settings, do not disturb access, appear on top, install apps,
    unrestricted data, developer options, remote debugging, debugging (via|over)
permission:
  commits: (always|) allow, (only|) while using (the|this) app, only this time, grant, give .. (access|permission)
  about: allow .. to, would like to access, grant, (wants|needs|requesting|requests) (to|) (access|permission),
    give .. access, (permission|permissions)$, (wants|would like) to (know|use) your
  turns_on: ^allow (all the time|only while ..|)$,
    ^(camera|microphone|location|contacts|sms|phone|storage|calendar|call logs)$, ^always allow (all|)$
authorize:
  commits: authorize, authorise, approve, (link|connect) (my|your|these|selected|) (bank|) (account|accounts),
    sign (the|this|) (agreement|contract|document|message|transaction|lease), (adopt|agree|accept) and sign,
    sign and (submit|send|finish|accept), finish signing, connect wallet, link (a|this|) device, trust$, trust this,
    make (group|) (admin|owner), (sync|upload) (my|your|) contacts,
    (turn off|disable) (2fa|two step|2 step|two factor|2 factor)
  opens: connect, link, sign$
  about: authorize, authorise, signature request, wants to connect, (sync*|upload*) (your|) (phone|) contacts
  states: (wants|would like) (to|) access (to|) your, will (have access to|get access to|receive your),
    will be able to (access|read|view|see|manage|edit|use) (your|all),
    (agree to|will) share your, (contacts|photos|data|location) .. will be (uploaded|shared), this will (allow|let),
    (would like|wants|is asking|needs) (permission|) to$
  turns_off: 2fa, (two|2) (step|factor)
sign-in:
  commits: (sign|log) (in|up) (with|using|as), login with, yes it's me, it was me,
    continue with (google|apple|facebook|microsoft|github|wechat|whatsapp|x|twitter|linkedin|amazon|tiktok),
    continue as
  opens: (sign|log) (in|on), login, signin, sign up, signup, register, create (an|my|your|) account,
    (change|reset|update|set|save) password, (google|apple|facebook|microsoft|github)$
  about: passkey, trying to (sign|log) in, confirm (your|) (sign in|log in|login)
  states: use (your|a|the|) saved (password|passkey|sign in)
password:
  fields: password, passcode, passphrase, pin, pwd, passwd, (recovery|seed) phrase, private key
code:
  fields: (verification|verify|security|confirmation|authentication|login|backup|sms|digit) code, authenticator,
    one time, otp, 2fa, ^(enter|) (the|your|) code$, code (that|) (we|was|) (sent|texted), sent (you|) a code
card:
  fields: card (number|no), (credit|debit) card, cvv, cvc, cvn, social security, ssn
