package phrase

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns the form in which texts are compared: lower case, half width
// and simplified, without invisible characters, and with single spaces and none
// between Chinese characters. "確 認" and "确认" fold alike.
func Fold(s string) string {
	return Tidy(strings.Map(func(r rune) rune {
		if isInvisible(r) {
			return -1
		}
		return plain(unicode.ToLower(r))
	}, norm.NFKC.String(s)))
}

// isInvisible reports whether r makes no difference to a word. The marks of the
// Indic scripts and of Thai are vowels, and do.
func isInvisible(r rune) bool {
	const firstIndic, lastMyanmar, arabicStretch = 0x900, 0x109f, 0x640
	if unicode.IsSpace(r) || (r >= ' ' && r <= '~') || (r >= firstIndic && r <= lastMyanmar) {
		return false
	}
	return r < ' ' || r == arabicStretch || unicode.In(r, unicode.Cf, unicode.Mn, unicode.Co)
}

// Words returns a folded text without its punctuation, arrows and emoji.
func Words(folded string) string { return keepWords(folded, '\'') }

func keepWords(folded string, extra rune) string {
	return Tidy(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '\'' || r == extra {
			return r
		}
		return ' '
	}, folded))
}

func isHan(r rune) bool { return r >= 0x3400 && r <= 0x9fff }

func plain(r rune) rune {
	if r > '~' {
		if p, ok := variants()[r]; ok {
			return p
		}
	}
	return r
}

// variants covers the traditional characters that the rules' words have, the
// Cyrillic letters that pass for Latin ones, letters that are written in more
// than one way, and the digits of other scripts.
var variants = sync.OnceValue(func() map[rune]rune {
	const pairs = "’'‘'“\"”\"−-аaеeоoрpсcуyхxіiѕs" +
		"ёeıiأاإاآاىيیيکك؟?،,٫.٬," +
		"٠0١1٢2٣3٤4٥5٦6٧7٨8٩9۰0۱1۲2۳3۴4۵5۶6۷7۸8۹9०0१1२2३3४4५5६6७7८8९9" +
		"丟丢並并佈布併并來来係系俬私倉仓個个們们側侧偵侦備备傢家傳传傾倾僅仅價价億亿儘尽優优儲储兌兑內内兩两冊册凍冻別别" +
		"刪删則则剋克創创劃划動动務务勢势勵励匯汇區区協协參参員员唄呗問问啓启啟启單单嗎吗噹当嚮向國国圍围圓圆圖图團团埰采" +
		"執执堅坚報报場场塊块夥伙夾夹實实審审寫写寶宝將将專专尋寻對对導导層层屬属帐账帳账幣币幫帮廠厂廢废廣广張张強强彆别" +
		"彈弹彙汇後后從从復复徹彻愛爱態态慮虑應应懸悬戲戏戶户捲卷掃扫掛挂採采換换損损搶抢撥拨擇择擊击擔担據据擾扰攝摄敗败" +
		"數数於于昇升時时暫暂暱昵曆历曉晓曏向書书會会東东條条棄弃業业極极樂乐標标樣样機机檔档檢检檯台櫃柜權权歐欧歷历殘残" +
		"毀毁沒没況况減减測测準准溝沟滙汇滬沪漲涨瀏浏為为無无燬毁狀状獎奖獲获現现產产畫画異异當当疊叠療疗發发監监盤盘瞭了" +
		"確确碼码礙碍禮礼稅税稱称積积穫获競竞筆笔箇个節节範范篩筛簍篓簡简簽签籃篮籌筹籤签糰团紀纪約约紅红紋纹納纳紙纸級级" +
		"細细紹绍終终組组結结絕绝絡络給给統统絲丝綁绑經经網网綵彩緊紧線线編编緩缓練练緻致總总織织繫系繳缴繼继續续罣挂習习" +
		"聯联職职聽听腦脑臉脸臺台與与舉举艦舰荳豆萬万蒐搜蓋盖處处號号螢萤術术裏里補补裝装裡里製制複复覆复覈核見见規规視视" +
		"覽览觀观訂订計计訊讯託托記记訪访設设許许訴诉診诊註注証证評评詞词詢询試试話话該该詳详認认語语誤误說说課课調调請请" +
		"論论證证識识議议護护讀读讓让讚赞財财貨货買买貸贷費费貼贴資资賞赏賠赔賣卖質质賬账賺赚購购贈赠贊赞贖赎車车軟软軸轴" +
		"載载輓挽輔辅輯辑輸输轉转辦办迴回這这連连週周進进遊游運运過过達达遞递遠远選选遺遗還还郵邮鄰邻釋释釦扣鈕钮銀银銷销" +
		"錄录錢钱錯错錶表鍵键鍾钟鎊镑鎖锁鐘钟鑰钥鑽钻長长門门閃闪閉闭開开間间閱阅關关陞升陸陆隊队際际隨随險险隱隐隻只雙双" +
		"雞鸡離离雲云電电韓韩響响頁页項项須须預预領领頭头頻频顆颗題题額额顏颜願愿類类顯显風风颱台餘余餽馈饋馈馬马駁驳駕驾" +
		"騎骑驗验體体髮发鬆松鬚须鬥斗麥麦麵面麼么點点齣出夠够捨舍摯挚暢畅滿满觸触討讨輕轻龍龙"
	runes := []rune(pairs)
	m := make(map[rune]rune, len(runes)/2)
	for i := 0; i < len(runes); i += 2 {
		m[runes[i]] = runes[i+1]
	}
	return m
})

// Tidy puts s on one line, with no spaces between Chinese characters.
func Tidy(s string) string {
	var b strings.Builder
	var last rune
	for word := range strings.FieldsSeq(s) {
		if first, _ := utf8.DecodeRuneInString(word); last != 0 && (!isHan(first) || !isHan(last)) {
			b.WriteByte(' ')
		}
		b.WriteString(word)
		last, _ = utf8.DecodeLastRuneInString(word)
	}
	return b.String()
}
