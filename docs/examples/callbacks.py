#!/usr/bin/env python3
"""A tiered confirmation, and a takeover that returns a code.

    phoneagent --on-confirm 'python3 callbacks.py' --on-takeover 'python3 callbacks.py' TASK

These are the two callbacks that Open-AutoGLM takes as confirmation_callback and
takeover_callback. Each gets the whole question in place of a message, and returns
an answer, or None to leave the question to a person. Only the standard library
is needed.
"""

import json
import os
import re
import sys
import time
from pathlib import Path

# Kinds that go ahead unasked. Whatever is not listed waits for a person.
LOW_RISK = {"navigate", "typing", "sign_in"}
# Payments up to this much go ahead, by currency.
SMALL_PAYMENT = {"CNY": 20, "USD": 3}
# Kinds that are always refused.
NEVER = {"install", "permission"}
# The gate asks under these rules because something is amiss, whatever the kind.
AMISS = {"repeated-payment", "refused", "misplaced-secret", "hook", "guard", "guard-failed"}

ASKS_FOR_CODE = re.compile(r"sms|otp|verification code|one-time|验证码|短信", re.IGNORECASE)
ASKS_FOR_CAPTCHA = re.compile(r"captcha|图形|图片|滑块", re.IGNORECASE)


def confirm(question):
    """Sorts by what the gate read. The model's message is empty unless it chose to warn."""
    decision = question["decision"]
    kind = decision["kind"]
    if kind in NEVER:
        return {"choice": "no", "note": "Never allowed: " + question["summary"]}
    if decision.get("rule") in AMISS or decision.get("repeats"):
        return None
    if kind in LOW_RISK or is_small_payment(decision):
        return {"choice": "yes"}
    return None


def is_small_payment(decision):
    """An amount or a currency that could not be read is never small."""
    amount = decision.get("amount")
    limit = SMALL_PAYMENT.get(decision.get("currency"))
    if decision["kind"] != "payment" or amount is None or limit is None:
        return False
    return amount <= limit


def take_over(question):
    """Answers a request for an SMS code. As a secret, it reaches the phone and not the model."""
    request = question.get("message", "")
    if not ASKS_FOR_CODE.search(request) or ASKS_FOR_CAPTCHA.search(request):
        return None
    code = fetch_code()
    return {"secrets": {"SMS_CODE": code}} if code else None


def fetch_code():
    """Waits for a code in the file that SMS_FILE names. Put your own inbox here."""
    if "SMS_FILE" not in os.environ:
        return None
    inbox = Path(os.environ["SMS_FILE"])
    for _ in range(30):
        text = inbox.read_text(encoding="utf-8") if inbox.exists() else ""
        # Six digits that stand alone are no part of an account's number or an amount.
        code = re.search(r"(?<![\d.,])\d{6}(?![.,]?\d)", text)
        if code:
            return code.group()
        time.sleep(1)
    return None


def main():
    question = json.load(sys.stdin.buffer)
    # Only a person can say whether an input of kind "unclear" took effect.
    callback = {"confirm": confirm, "countdown": confirm, "takeover": take_over}.get(question["kind"])
    answer = callback(question) if callback else None
    if answer is not None:
        print(json.dumps(answer))


if __name__ == "__main__":
    main()
