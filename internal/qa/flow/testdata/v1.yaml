version: 1
task: "Send {{amount}} to account {{account}}"
vars: {account: "0012345678", amount: "12.50"}
steps:
  - launch: Test Bank
  - type: "{{secret:password}}"
    on: {text: Password, id: password, at: [500, 370]}
    submit: true
    screen: {app: com.example.bank, activity: .LoginActivity, shows: [Sign in]}
    wait: 5s
  - ask: Enter the SMS code.
    on: {id: code, at: [500, 300]}
    for: code
    screen: {app: com.example.bank, activity: .CodeActivity}
  - type: "{{secret:code}}"
    screen: {app: com.example.bank, activity: .CodeActivity}
  - swipe: {from: [500, 800], to: [500, 300]}
    screen: {app: com.example.bank, shows: [我的账户, "Hello, friend"]}
  - tap: {text: Send, id: send, near: "{{account}}", at: [820, 410]}
    screen: {app: com.example.bank}
  - double_tap: {among: 3, at: [120, 90]}
    optional: true
    screen: {app: com.example.bank}
  - long_press: {text: Remember, checked: false, at: [500, 520]}
    screen: {app: com.example.bank}
  - type: "{{amount}}"
    screen: {app: com.example.bank}
  - tap: {text: Confirm, at: [500, 900]}
    warning: "This sends {{amount}}"
    irreversible: true
    screen: {app: com.example.bank}
  - key: enter
    refused: true
    screen: {app: com.example.chat}
  - key: home
  - done: true
    screen: {app: com.android.launcher3}
