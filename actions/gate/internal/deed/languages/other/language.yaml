# Not a language, but the commonest words that commit in those that share a script with
# a language here and have no folder. One word is too little to tell a strange language by.
scripts: [Latin, Cyrillic, Devanagari]
letters: a
verb: either
