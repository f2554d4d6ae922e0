# These languages have no rules, so none of their words is known to be harmless. These
# words only keep a sentence from being taken for a neighbour's, such as Swedish or Russian.
common: denne, dette, disse, alle, kontakt, kontakter, profil, beskeder, valgte, data, hierdie, semua, mesej, ovaj,
  podatke, ли, този, това, всички, контакт, данни, гэты, профіль, aquest, aquesta, totes, dades, संपर्क, संदेश
