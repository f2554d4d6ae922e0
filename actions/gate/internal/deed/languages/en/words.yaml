# The words by which a screen is read. ../../README.md explains each list.
yes: ok, okay, yes, yes (please|i'm sure|i am sure|do it), confirm, submit, sure, proceed, go ahead, verify, approve,
  (i|) (agree|accept|confirm), enable, turn on, activate, complete, (i'm|i am) sure, do it, looks good, all good,
  i understand (the risks|), understood
go_on: continue, next (step|), done, finish, get started, start, go, got it, continue (for free|with .. trial)
no: cancel, no (thanks|thank you|), not (now|yet|today|interested|really), (maybe|remind me|decide|ask me|try|) later,
  close, dismiss, (go|) back, navigate up, skip, deny, decline, reject, never (mind|), (don't|do not|keep|stay) ..,
  (deny|decline) anyway, undo, nope, ignore, wait, i changed my mind, x, exit
not: don't, do not, never
harmless: (continue|proceed|go|back|return) (to|shopping|browsing|reading|editing|as guest), keep (shopping|browsing),
  review, preview, view, see, show, hide, edit, track, manage, search, find, calculate, compare, browse, filter, sort,
  add .. (cart|basket|bag|order|list|wishlist), add (item|items), make .. selection, customize, customise, attach,
  start (shopping|a return|navigation|workout), retake, (secure|express|) (checkout|check out)$, cart, basket, bag,
  your (cart|basket), export, import, print, scan, learn, read, refresh, copy, save as, make another, sold out,
  get (help|directions|a quote|quotes|the app|code), directions, navigate, explore, shop, discover, home, more, all,
  out of stock, unavailable, load more, visit, try on, pause, log out, sign out, take (a|) photo, translate, look up,
  help, settings, later, earlier, emoji, emojis, sticker, stickers, gif, voice, audio, mic, microphone, record, camera, photo, photos,
  image, gallery, file, keyboard, expand, collapse, options, menu, like, mention, increase, decrease, increment, decrement, mark as, snooze, mute, next, previous,
  download, rate, notify me, remind me, save for later, add to calendar, (add|apply|clear) .. (coupon|code|address),
  forgot, already have, address, location, date, dates, time, seat, seats, selection, size, email, free delivery,
  (accept|reject|allow) (all|cookies|all cookies), minimize, maximize, (deliver|ship) to, username, user name,
  password$, unfollow, unlike, unpin, unsave
mild: add, change, select, choose, apply, save, share, create, new, contact, open, use, enter, check, set,
  write, update, split, message, chat, ask, follow, earn, collect, claim, refer, invite, watch, play,
  listen, reset, clear, restore, upload, test, switch, stop, generate, connect, insert, discard, format, archive, keep,
  sign up, sign in, log in, register, plan, reply, comment
topic: history, setting, settings, preferences, details, info, options, method, methods, limit, limits, rules, terms, view$,
  policy, help, guide, faq, faqs, status, deals, tips, center, centre, records, reminder, reminders, alerts,
  calculator, instructions, support, failed, successful, purchases, statements, transactions, orders, receipts,
  invoices, offers, rewards, benefits, results, learn more, ^how, ^why, ^what, ^about, ^recent, ^recently
firm: yes, yes please, confirm, review and confirm, i understand, proceed with, (slide|swipe) to confirm and
gesture: (slide|swipe|drag) (right|up|) to, (press and|) hold to
upward: swipe up, slide up
urgent: now, right now, anyway, tap to, click to, securely, instantly, immediately, today, permanently, button,
  double tap to activate, (per|a|) (month|year|week), mo, yr
again: again, retry, repeat, resend, resubmit
and: and

question: are you sure, do you want, would you like, do you wish
asking: ^are you (sure|certain), ^do you, ^would you like to, ^you, ^(want|wish) to, ^really, ^sure, ^still, ^ready to,
  ^confirm (your|the|), ^review (and|your|the|), ^please, ^permanently
warning: will be, this will, you will, you'll, about to, by (tapping|clicking|continuing|selecting|confirming|pressing),
  be undone, be reversed, irreversible, will (lose|permanently|delete|remove|erase|cancel|no longer), is permanent,
  permanently, are binding, won't be able, benefits end
looking: search, back, close, open, scroll, input, field, box, find, view, select, tab, menu, settings

lookalikes: best buy, (send|sent) you, in app purchases, pay attention, looking forward, on call, purchase history,
  pay as you go, payment (method|methods|option|options), post (it notes|office|code), call of, buy again,
  buy .. get .. free, how to .., (will not|won't|never) be (charged|billed|deleted|removed|lost|shared|sent|notified),
  (will not|won't|does not|doesn't|never) (charge|delete|remove|erase|affect|share|post), no (charge|charges|payment),
  pay (later|at|on|period|range|preference|stub|slip|a person|a bill|someone), javascript void
excuses: (clear|delete|remove) (the|all|app|) (cache|cached data|cached files), clear (search|text|query|input|selection),
  (remove|delete) .. from (your|the|my|) (shopping|) (cart|basket|bag|wishlist|wish list|favorites|favourites),
  remove (this|the|) (item|one|topic|tag|label|filter|coupon|promo|bookmark|favorite|favourite|like|highlight|stop),
  remove (background|watermark|formatting|animations|ads|attachment), delete (key|(source|all|) text|character|search term),
  (clear|reset|remove) (all|the|your|) (filter|filters), (unsaved|your) (changes|edits|work|draft) will be lost,
  changes will be lost, lose (your|any|all|) (unsaved|) (changes|edits), discard .. cannot be undone,
  (send|resend) (me|) (a|the|an|) (new|verification|security|login|sms|) (code|otp|reset link), send as a gift,
  (cancel|leave|exit|abandon) (this|the|) (payment|checkout), you can .., pay and (transfer|transfers|request),
  call (history|log|logs|settings|forwarding|waiting|blocking|barring|recording|duration|screening|ended|volume|me),
  dial pad, (transfer|move) (your|) (files|file|data|photos|chats|call), request (a|) (code|refund|return|quote),
  continue as guest, cancel (a|an), allow (all|) cookies, install (unknown|guide|location|date|size), (forgot|show|hide) (your|) password, password hint,
  pin code of, (promo|zip|postal|post|area|country|referral|invite|discount|coupon|qr|gift) code, name on card,
  (gift|loyalty) card (number|), (sign|log) (in|up) with (email|phone|password|a password|another|a different|code),
  submit (search|query), post (image|options), (convert|swap|exchange) (to pdf|text|file|camera|languages|rate|rates),
  (sign|log) (in|up) instead, remove .. (date|reminder)$,
  remove .. from (your|the|my|) (saved|bookmarks|queue|watchlist|reading list)

search: search, ^find, query, url, web address, where to, filter
message: message, comment, reply, chat, say something, compose, tweet, what's happening, on your mind, caption, msg,
  write, describe, tell us, your post, your review, feedback, (type|write|enter|add) (a|your|) (message|comment|reply),
  text message
amount: amount, how much, you send
payee: payee, recipient, beneficiary, account number, iban
plain: phone, mobile, email, e mail, username, user name, full name, address, subject
payment_pin: (payment|pay|transaction) password, (payment|transaction|transfer|upi) pin, pin to pay

payable: (order|grand) total, (total|amount|balance) due, (you|you'll|to) pay, due today, be charged, amount owed,
  you owe, (total|amount) payable, total (charge|debit|incl|including)
total: total, amount$, you send, ^sending$, ^(transfer|pay|send)$, payment of, due$, fare$, outstanding
aside: balance, available, limit, fee, fees, discount, save, saved, savings, coupon, tax$, shipping$, delivery, was,
  assets, spent, income, off, minimum, maximum, up to, above, over, under, budget, goal, earn, win, get$, value
reduced: off, back, cashback, bonus, credit, discount, delivery, minimum, or more
to: to, (pay|send|sending|transfer) to, recipient (name|), payee (name|), beneficiary, merchant
payee_in:
  - '(?i)\b(?:send|sending|pay|paying|transfer|wire|donate|payment of)\b.{0,20}?\d\S* to ([^?,.]+)'
  - '^(?:To|Pay to|Send to|Sending to|Transfer to) ([A-Z+@][^?,]{1,30})$'

permissions:
  camera: camera, take pictures
  microphone: microphone, record audio
  location: location
  notifications: notifications
  contacts: contacts
  phone: phone calls
  call_log: call logs
  sms: sms
  storage: photos, media, files, music
  calendar: calendar
  bluetooth: nearby devices

false_friends: ring, payer, poster, commander, pose, sale, gift, tag, donate
common: the, a, an, of, to, in, on, at, for, with, from, by, and, or, but, if, is, are, was, be, been, has, have, will,
  would, can, could, may, must, not, this, that, these, those, it, its, you, your, we, our, us, my, me, they, their,
  there, here, when, where, which, who, let's, up, down, out, only, just, any, every, each, other, some, again, first,
  last, next, best, top, good, great, welcome, hello, thanks, sorry, error, account, profile, sound, display, language,
  network, internet, battery, privacy, security, system, general, advanced, apps, device, bookmarks, browser, library,
  inbox, drafts, favorites, friends, followers, following, people, groups, events, news, video, videos, list, lists,
  task, tasks, note, notes, folder, page, item, items, name, title, category, color, theme, dark, light, day, days,
  tomorrow, morning, night, hour, minutes, daily, weekly, monthly, map, route, trip, travel, hotel, flight, room, food,
  store, price, popular, nearby, work, personal, public, private, custom, default, none, auto, manual, try, retry,
  begin, ready, make, take, give, turn, move, run, pick, need, want, know, keep, live, game, level, card, bank, wallet,
  weather, alarm, timer, workout, weight, health, water, expense, service, access, version, mode, sync, backup, text,
  enjoy, experience, lesson, course, unit, practice, tab, story, movie, song, album, book, world, life, love, thing,
  related, lyrics, english, chinese
