version: 1
task: "Sign in to Test Bank as {{user}} with the password {{secret:password}}"
vars: {user: alice}
steps:
  - tap: {text: Allow, id: permission_allow_button, at: [778, 545]}
    optional: true
    screen: {app: com.android.permissioncontroller, activity: .permission.ui.GrantPermissionsActivity, shows: ["Allow Test Bank to send you notifications?"]}
  - tap: {id: username, at: [500, 305]}
    screen: {app: com.company.bank.test, activity: .LoginActivity, shows: [Test Bank]}
  - type: "{{user}}"
    on: {id: username, at: [500, 305]}
    screen: {app: com.company.bank.test, activity: .LoginActivity, shows: [Test Bank]}
  - tap: {id: password, at: [500, 383]}
    screen: {app: com.company.bank.test, activity: .LoginActivity, shows: [Test Bank]}
  - type: "{{secret:password}}"
    on: {id: password, at: [500, 383]}
    screen: {app: com.company.bank.test, activity: .LoginActivity, shows: [Test Bank]}
  - tap: {text: Sign in, id: sign_in, at: [500, 478]}
    screen: {app: com.company.bank.test, activity: .LoginActivity, shows: [Test Bank]}
  - ask: Please enter the verification code that the bank sent by SMS.
    for: code
    screen: {app: com.company.bank.test, activity: .SmsCodeActivity}
  - type: "{{secret:code}}"
    screen: {app: com.company.bank.test, activity: .SmsCodeActivity}
  - done: true
    screen: {app: com.company.bank.test, activity: .MainActivity, shows: [Test Bank]}
