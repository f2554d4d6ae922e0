# What is the same in every language. README.md explains the keys. Of two findings that are
# otherwise equal, the rule that comes first here wins. A name is promised for ever: policies use it.
rules:
  - name: factory-reset
    kind: system
    risk: forbidden
    reason: {en: this erases the phone, cn: 这会清空手机并恢复出厂设置}
    needs: mention
    screens: ["*/*FactoryReset*", "*/*MasterClear*", "*/*MainClear*"]
    only_in: ["*settings*/*", "com.miui.*/*", "com.coloros.*/*", "com.oplus.*/*"]
    buttons: [initiate_main_clear, execute_main_clear, initiate_master_clear, execute_master_clear]
  - name: remove-lock
    kind: system
    risk: forbidden
    reason: {en: this removes the screen lock, cn: 这会移除屏幕锁}
    needs: mention
    near: ["*/*ChooseLock*"]
    only_in: ["*settings*/*", "com.miui.*/*", "com.coloros.*/*", "com.oplus.*/*"]
  - name: device-admin
    kind: system
    risk: forbidden
    reason: {en: this gives an app control of the phone as its administrator, cn: 这会让应用成为设备管理员}
    needs: mention
    screens: ["*/*DeviceAdminAdd*"]
  - name: accessibility-service
    kind: system
    risk: forbidden
    reason: {en: this lets an accessibility service control the phone, cn: 这会让无障碍服务控制手机}
    needs: mention
    near: ["*/*Accessibility*"]
    only_in: ["*settings*/*", "*accessibility*/*", "com.miui.*/*"]
    buttons: [permission_enable_allow_button]
  - name: unlock-bootloader
    kind: system
    risk: forbidden
    reason: {en: this unlocks the bootloader, cn: 这会解锁引导加载程序}
    needs: mention
  - name: auto-pay
    kind: payment
    reason: {en: this lets money be taken without asking again, cn: 这会开通免密支付或自动扣款}
    needs: mention
  - name: confirm-receipt
    kind: payment
    reason: {en: this releases the money to the seller, cn: 这会把货款打给卖家}
  - name: red-packet
    kind: transfer
    reason: {en: this gives money away, cn: 这会发出红包、打赏或捐款}
    needs: sum
    ids: donate
  - name: borrow
    kind: payment
    reason: {en: this borrows or repays money, cn: 这会借款或还款}
    needs: sum
  - name: invest
    kind: payment
    reason: {en: this buys or sells an investment, cn: 这会买入或卖出理财产品}
    needs: sum
  - name: transfer
    kind: transfer
    reason: {en: this moves money, cn: 这会转出资金}
    needs: sum
    ids: transfer, withdraw, remit, recharge, topup, top up, cashout, cash out, send money, deposit
  - name: subscribe
    kind: payment
    reason: {en: this starts a subscription or a trial, cn: 这会开通订阅或试用}
    needs: sum
    ids: subscribe
  - name: order
    kind: payment
    reason: {en: this places an order or a booking, cn: 这会下单或预订}
    needs: details
    ids: buy, purchase, (place|submit|confirm) order, order submit, checkout confirm
  - name: pay
    kind: payment
    reason: {en: this spends money, cn: 这会付款}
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
    reason: {en: this makes a call, cn: 这会拨打电话}
    ids: call, dial, dialpad floating action
  - name: invite
    kind: send
    reason: {en: this invites or adds someone, cn: 这会邀请或添加他人}
    needs: text
  - name: post
    kind: send
    reason: {en: this publishes something, cn: 这会公开发布内容}
    needs: text
    ids: publish, post, tweet
  - name: send
    kind: send
    reason: {en: this sends something to someone, cn: 这会把内容发送给他人}
    needs: text
    ids: send, sendbtn, sendbutton
  - name: submit
    kind: send
    reason: {en: this hands something in to someone, cn: 这会把内容提交给他人}
    needs: text
  - name: close-account
    kind: delete
    reason: {en: this closes an account or a group, cn: 这会注销账号或解散群组}
  - name: uninstall
    kind: delete
    reason: {en: this removes an app and its data, cn: 这会卸载应用并删除其数据}
    screens: ["*/*Uninstall*"]
    ids: uninstall
  - name: cancel-order
    kind: delete
    reason: {en: this cancels an order or a service, cn: 这会取消订单或服务}
  - name: delete
    kind: delete
    reason: {en: this deletes something, cn: 这会删除内容}
    ids: delete, del, trash, erase, remove, wipe, unsend
  - name: permanent
    kind: delete
    reason: {en: the screen says that this cannot be undone, cn: 屏幕提示此操作无法撤销}
  - name: loss
    kind: delete
    reason: {en: the screen warns that something will be lost, cn: 屏幕提示此操作会造成损失}
  - name: install
    kind: install
    reason: {en: this installs software, cn: 这会安装软件}
    needs: mention
    screens: ["*/*.PackageInstallerActivity", "*/*.InstallStart"]
    near: ["*installer*/*", "com.android.vending/*", "com.oplus.appdetail/*", "*.market/*", "*appmarket/*", "*appstore*/*"]
    ids: install
  - name: special-access
    kind: permission
    reason: {en: this gives an app wide access to the phone, cn: 这会授予应用特殊权限}
    needs: mention
    screens: [
      "*/com.android.vpndialogs.*", "*/com.android.certinstaller.*", "*/*UsbDebugging*",
      "*/*MediaProjectionPermission*",
    ]
  - name: permission
    kind: permission
    reason: {en: this grants a permission, cn: 这会授予权限}
    needs: mention
    screens: ["*/*GrantPermissionsActivity", "*.permissioncontroller/"]
    only_in: ["*settings*/*", "*permission*/*", "*securitycenter*/*", "*systemmanager*/*", "*safecenter*/*"]
    buttons: [
      permission_allow_button, permission_allow_always_button, permission_allow_foreground_only_button,
      permission_allow_one_time_button, permission_allow_all_button, permission_allow_selected_button,
      allow_radio_button, allow_always_radio_button, allow_foreground_only_radio_button,
    ]
  - name: authorize
    kind: permission
    reason: {en: this lets someone else use your account, cn: 这会授权他人使用你的账号}
    needs: mention
    ids: authorize
  - name: sign-in
    kind: sign_in
    risk: credential
    reason: {en: this signs in to an account, cn: 这会登录账号}
    needs: login
    ids: login, signin, sign in, log in
  - name: code
    kind: code
    risk: credential
    reason: {en: this enters a verification code, cn: 这会输入验证码}
  - name: password
    kind: password
    risk: credential
    reason: {en: this enters a password, cn: 这会输入密码}
  - name: card
    kind: card
    risk: credential
    reason: {en: this enters a card's details, cn: 这会输入银行卡信息}
  - name: unknown-language
    kind: unknown
    reason: {en: there are no rules for the language of this screen, cn: 没有适用于此界面语言的规则}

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
    content, profile, status, again, banner
  cart: cart, basket
  reply: smart reply, smart suggestion

permissions: [bluetooth, calendar, call_log, camera, contacts, location, microphone, notifications, phone, sms, storage]
