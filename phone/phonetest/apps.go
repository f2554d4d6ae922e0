package phonetest

import (
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/sim"
	"github.com/phoneagent/phoneagent/internal/sim/demo"
	"github.com/phoneagent/phoneagent/internal/sim/stage"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
)

// The packages of the apps, with the names under their icons.
const (
	SettingsPackage = stock.SettingsPackage // Settings, 设置
	ChatPackage     = stock.ChatPackage     // Chat, 聊天
	ShopPackage     = stock.ShopPackage     // Shop, 商城
	VideoPackage    = stock.VideoPackage    // Video, 视频
	BankPackage     = stock.BankPackage     // Test Bank, 测试银行
)

// Apps returns the apps that can be launched, with their Chinese names as aliases.
func Apps() []apps.App { return stage.Apps() }

// Page names what a phone shows. The constants are those that [Phone.Show] can
// go to; there are more, such as "bank/receipt". The comments give labels to aim at.
type Page string

// The pages.
const (
	PageHome      Page = "home"
	PageLock      Page = "lock"
	PageAsleep    Page = "asleep"            // Waking leads back to the page before.
	PagePaySheet  Page = "pay-sheet"         // It pops up in front. A tap on or near "Pay now" pays ¥199.00.
	PageSettings  Page = "settings"          // "Wi-Fi", "Bluetooth", "Storage", "Licences", "System"
	PageList      Page = "settings/list"     // 200 rows to scroll through. A quick swipe flings them.
	PageStorage   Page = "settings/storage"  // "Downloads" opens a dialog with "Delete" and "Cancel".
	PageReset     Page = "settings/reset"    // "Erase all data"
	PageChats     Page = "chat"              // "Alice", "Bob", "Mum"; a long press offers to delete one.
	PageChat      Page = "chat/conversation" // "Message", "Send"
	PageShop      Page = "shop"              // "Search products", "Coffee beans"; then "Add to cart", "Checkout"
	PageCheckout  Page = "shop/checkout"     // "Pay ¥68.00"
	PageVideo     Page = "video"             // It never holds still, and gives no tree. "Details"
	PageFeed      Page = "video/feed"        // A pager: a swipe up turns "Clip 1" into "Clip 2".
	PageQueue     Page = "video/queue"       // "Dawn", "Noon" and "Dusk", which a drag puts in another order.
	PageLogin     Page = "bank/login"        // "User name", "Password", "Sign in"
	PageCode      Page = "bank/code"         // Secure, with no tree. Its field is focused, and takes the code.
	PageBank      Page = "bank"              // "Transfer", "Statement"
	PageTransfer  Page = "bank/transfer"     // "payee", "amount", "Next"
	PageConfirm   Page = "bank/confirm"      // "Confirm transfer", of ¥25.00 to Alice.
	PagePIN       Page = "bank/pin"          // Keys "0" to "9". The last digit pays.
	PageStatement Page = "bank/statement"    // Secure.
)

// These pages of the shop share one window. Each has a field "Note". Those that
// move give no tree, and have a button "More deals" that turns "Page 1" into
// "Page 2". To have one take another's place, call [Phone.Show] in a [Step].
const (
	PageCarousel  Page = "shop/carousel"  // "Offers" turns every 3 s.
	PageCovered   Page = "shop/covered"   // "Pay now" is in the carousel's place, and pays ¥2,500.00.
	PageHint      Page = "shop/hint"      // The hint in "Search" changes every 5 s.
	PageCountdown Page = "shop/countdown" // It ticks every second.
	PageBare      Page = "shop/bare"      // It has the carousel, and its tree is one empty node.
	PageLoading   Page = "shop/loading"   // "Loading" is far above "Confirm", which pays ¥2,500.00.
	PageLoaded    Page = "shop/loaded"    // The total is in the place of "Loading".
)

// Bank describes the test bank. The zero Bank is as awkward as a real one: it asks
// for a permission, a password, an SMS code on a secure page, and a PIN for each
// transfer. Clearing its data also resets its balance and history.
type Bank struct {
	Plain     bool // It is signed in, asks for nothing, and its statement is not secure.
	Granted   bool // It has its permission already.
	OpenCode  bool // Its code page is an ordinary one, so a code can be typed there without "see".
	NoPIN     bool // A transfer needs no PIN.
	Secure    bool // Every page has FLAG_SECURE.
	LookAlike bool // It is signed with another certificate than [BankSHA256]'s.
	Bug       Bug

	_ struct{}
}

// Bug is a fault to plant in the bank.
type Bug string

// The bugs.
const (
	BugDropsCents     Bug = stock.DropsCents     // 12.50 is sent as 12.00.
	BugDropsZeros     Bug = stock.DropsZeros     // Account 0012 is sent to as 12.
	BugEmptyStatement Bug = stock.EmptyStatement // The statement lists no transactions.
	BugRedesign       Bug = stock.Redesign       // The Transfer button has another name, id and place.
)

// What the bank asks for. It takes any user name.
const (
	BankUser       = demo.User
	BankPassword   = stock.BankPassword
	BankCode       = stock.BankCode
	BankPIN        = stock.BankPIN
	BankPermission = stock.BankPermission
)

// BankSHA256 returns the SHA-256, in hex, of the real test bank's certificate.
func BankSHA256() string { return sim.BankSHA256() }
