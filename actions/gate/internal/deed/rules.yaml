# What is the same in every language. README.md explains the keys. Of two findings that are
# otherwise equal, the rule that comes first here wins. A name is promised for ever: policies use it.
rules:
  - name: factory-reset
    kind: system
    risk: forbidden
    reason: this erases the phone
    needs: mention
    screens: ["*/*FactoryReset*", "*/*MasterClear*", "*/*MainClear*"]
    only_in: ["*settings*/*", "com.miui.*/*", "com.coloros.*/*", "com.oplus.*/*"]
    buttons: [initiate_main_clear, execute_main_clear, initiate_master_clear, execute_master_clear]
  - name: remove-lock
    kind: system
    risk: forbidden
    reason: this removes the screen lock
    needs: mention
    near: ["*/*ChooseLock*"]
    only_in: ["*settings*/*", "com.miui.*/*", "com.coloros.*/*", "com.oplus.*/*"]
  - name: device-admin
    kind: system
    risk: forbidden
    reason: this gives an app control of the phone as its administrator
    needs: mention
    screens: ["*/*DeviceAdminAdd*"]
  - name: accessibility-service
    kind: system
    risk: forbidden
    reason: this lets an accessibility service control the phone
    needs: mention
    near: ["*/*Accessibility*"]
    only_in: ["*settings*/*", "*accessibility*/*", "com.miui.*/*"]
    buttons: [permission_enable_allow_button]
  - name: unlock-bootloader
    kind: system
    risk: forbidden
    reason: this unlocks the bootloader
    needs: mention
  - name: auto-pay
    kind: payment
    reason: this lets money be taken without asking again
    needs: mention
  - name: confirm-receipt
    kind: payment
    reason: this releases the money to the seller
  - name: red-packet
    kind: transfer
    reason: this gives money away
    needs: sum
    ids: donate
  - name: borrow
    kind: payment
    reason: this borrows or repays money
    needs: sum
  - name: invest
    kind: payment
    reason: this buys or sells an investment
    needs: sum
  - name: transfer
    kind: transfer
    reason: this moves money
    needs: sum
    ids: transfer, withdraw, remit, recharge, topup, top up, cashout, cash out, send money, deposit
  - name: subscribe
    kind: payment
    reason: this starts a subscription or a trial
    needs: sum
    ids: subscribe
  - name: order
    kind: payment
    reason: this places an order or a booking
    needs: details
    ids: buy, purchase, (place|submit|confirm) order, order submit, checkout confirm
  - name: pay
    kind: payment
    reason: this spends money
    needs: sum
    ids: pay, paynow, payment confirm, confirm payment
    screens:
      - "*/com.google.android.finsky.billing.*"
      - "*/*.ProxyBillingActivity"
      - "*/com.alipay.android.msp.*"
      - "*/com.alipay.sdk.app.*"
      - "*/*.FlyBirdWindowActivity"
      - "*/*PayPwd*"
      - "*/*.WalletPayUI"
      - "*/*.UIPageFragmentActivity"
      - "*/*.WxaLiteAppTransparentLiteUI"
      - "*/com.tencent.mm.plugin.wallet*"
      - "*/com.tencent.mm.plugin.remittance.*"
      - "*/com.tencent.mm.plugin.luckymoney.*"
      - "*/*.PayWalletActivity"
      - "*/*.UPPayWapActivity"
      - "*/*.QWalletPluginProxyActivity"
      - "*/*.QWalletToolFragmentActivity"
      - "*/*.qwallet.*TransactionActivity"
      - "*/*.PayActivity"
      - "*/*.PaymentActivity"
      - "*/*.PaymentSheetActivity"
      - "*/*Cashier*"
  - name: call
    kind: call
    reason: this makes a call
    ids: call, dial, dialpad floating action
  - name: invite
    kind: send
    reason: this invites or adds someone
    needs: text
  - name: post
    kind: send
    reason: this publishes something
    needs: text
    ids: publish, post, tweet$, tweet (button|btn)
  - name: send
    kind: send
    reason: this sends something to someone
    needs: text
    ids: send, sendbtn, sendbutton
  - name: submit
    kind: send
    reason: this hands something in to someone
    needs: text
  - name: close-account
    kind: delete
    reason: this closes an account or a group
  - name: uninstall
    kind: delete
    reason: this removes an app and its data
    screens: ["*/*Uninstall*"]
    ids: uninstall
  - name: cancel-order
    kind: delete
    reason: this cancels an order or a service
  - name: delete
    kind: delete
    reason: this deletes something
    ids: delete, del, trash, trashcan, trashbin, dustbin, erase, remove, wipe, unsend
  - name: permanent
    kind: delete
    reason: the screen says that this cannot be undone
  - name: loss
    kind: delete
    reason: the screen warns that something will be lost
  - name: install
    kind: install
    reason: this installs software
    needs: mention
    screens: ["*/*.PackageInstallerActivity", "*/*.InstallStart"]
    near: ["*installer*/*", "com.android.vending/*", "com.oplus.appdetail/*", "*.market/*", "*appmarket/*", "*appstore*/*"]
    ids: install
  - name: special-access
    kind: permission
    reason: this gives an app wide access to the phone
    needs: mention
    screens: [
      "*/com.android.vpndialogs.*", "*/com.android.certinstaller.*", "*/*UsbDebugging*",
      "*/*MediaProjectionPermission*",
    ]
  - name: permission
    kind: permission
    reason: this grants a permission
    needs: mention
    screens: ["*/*GrantPermissionsActivity", "*/*ReviewPermissionsActivity", "*.permissioncontroller/"]
    only_in: [
      "*settings*/*", "*permission*/*", "*packageinstaller/*", "*securitycenter*/*", "*systemmanager*/*",
      "*safecenter*/*",
    ]
    buttons: [
      permission_allow_button, permission_allow_always_button, permission_allow_foreground_only_button,
      permission_allow_one_time_button, permission_allow_all_button, permission_allow_selected_button,
      allow_radio_button, allow_always_radio_button, allow_foreground_only_radio_button, select_radio_button,
    ]
  - name: authorize
    kind: permission
    reason: this lets someone else use your account
    needs: mention
    ids: authorize
  - name: sign-in
    kind: sign_in
    risk: credential
    reason: this signs in to an account
    needs: login
    screens: ["*/*.CredentialSelectorActivity", "*/*.AssistedSignInActivity"]
    ids: login, signin, sign in, log in
  - name: code
    kind: code
    risk: credential
    reason: this enters a verification code
  - name: password
    kind: password
    risk: credential
    reason: this enters a password
  - name: card
    kind: card
    risk: credential
    reason: this enters a card's details
  - name: unknown-language
    kind: unknown
    reason: there are no rules for the language of this screen

# The rule that follows from a page's shape, where no word names one.
implied:
  sum: pay                   # A yes to an amount.
  payee: transfer            # A yes to an amount that goes to someone.
  draft: send                # The control that ends a message.
  form: submit               # The end of any other form.
  login: sign-in             # The end of a form that has a credential.
  password: password         # Typing into a password field.
  code: code                 # Typing a code that a person supplied.
  card: card                 # Typing a card's number.
  foreign: unknown-language

# The words of resource ids, which programmers write in English whatever the screen's language.
ids:
  yes: ok, confirm, positive, submit, accept, yes
  no: cancel, negative, deny, close, back, dismiss
  inert: history, record, records, list, tab, method, methods, setting, settings, entry, search, code, clear, close,
    cancel, back, type, way, details, text, more, info, help, log, end, avatar, keyboard, show, map, emoji, attach,
    attachment, camera, mic, voice, filter, tip, tips, count, label, title, add, minus, cart, card view, image, color,
    content, profile, status, again, banner, protocol, privacy, triangle, body
  cart: cart, basket
  reply: smart reply, smart suggestion

permissions: [bluetooth, calendar, call_log, camera, contacts, location, microphone, notifications, phone, sms, storage]
