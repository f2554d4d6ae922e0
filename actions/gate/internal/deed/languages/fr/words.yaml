# The words by which a screen is read. ../../README.md explains each list.
yes: oui, confirmer, je confirme, valider, accepter, j'accepte, d'accord, activer, finaliser, vérifier
go_on: continuer, poursuivre, suivant, terminé, terminer, commencer, (j'ai|) compris
no: annuler, non (merci|), ne pas .., pas maintenant, (peut être|) plus tard, fermer, retour, passer, ignorer,
  refuser, rejeter, conserver, garder, quitter
harmless: voir, afficher, masquer, cacher, modifier, éditer, rechercher, chercher, filtrer, trier, copier, gérer,
  aperçu, consulter, ajouter au panier, aller, retour, panier, continuer (mes|vos) achats, plus, en savoir, lire,
  se déconnecter, déconnexion, imprimer, scanner, exporter, importer, réessayer, actualiser, traduire, découvrir,
  ^(photo|photos|galerie|fichier)$
mild: ajouter, changer, choisir, sélectionner, appliquer, enregistrer, sauvegarder, partager, créer, nouveau,
  nouvelle, télécharger, ouvrir, utiliser, saisir, suivre, réinitialiser, restaurer, mettre à jour, archiver,
  se connecter
topic: historique, paramètres, réglages, détails, informations, options, aide, conditions, (mode*|moyen*) de paiement,
  échec, ^(comment|pourquoi|à propos|mes)
firm: oui, (confirmer|valider) (le|la|), accepter et
gesture: (glisser|glissez|faites glisser|balayez|maintenir|maintenez) pour
urgent: maintenant, immédiatement, quand même, définitivement, (par|) (mois|an)
again: à nouveau, de nouveau, réessayer
and: et

question: (voulez|souhaitez|êtes) vous, (veux|es) tu
asking: ^(voulez|souhaitez) vous, ^veux tu, ^(êtes vous|es tu) (sûr*|certain*) (e|) de vouloir, ^vraiment
warning: sera, seront, vous allez, (va|vont) être, irréversible, perdrez, sur le point de

lookalikes: ne (sera|seront|serez) pas (débité*|supprimé*|effacé*|facturé*), (mode*|moyen*) de paiement,
  payer plus tard
excuses:
  (vider|effacer|supprimer|retirer) (le|la|les|) (cache|recherche|requête|filtres|sélection|texte|marque page|favori|publicités),
  (retirer|supprimer) (du|des) (panier|favoris), modifications .. perdu*, perdre* .. modifications,
  (envoyer|renvoyer) (le|un) code, mot de passe oublié, afficher le mot de passe, autoriser .. cookies,
  effacer le filtre

search: recherch*, chercher
message: message, commentaire, réponse, écri*
amount: montant, somme
payee: destinataire, bénéficiaire, numéro de compte
plain: téléphone, courriel, identifiant, nom, prénom, adresse, objet

payable: à (payer|régler), montant (total|dû), total ttc
total: total, montant
aside: solde, disponible, frais, remise, réduction, économ*, livraison, sous total, plafond, à partir de, dès, jusqu'à
reduced: de (réduction|remise), offert*
to: à, destinataire, bénéficiaire

permissions:
  camera: appareil photo, caméra, prendre des photos
  microphone: micro, microphone, enregistr* .. audio
  location: position, localisation
  notifications: notifications
  contacts: contacts
  phone: appels téléphoniques
  call_log: (journal|journaux) d'appels
  sms: sms
  storage: fichiers, multimédia*, musique
  calendar: agenda, calendrier
  bluetooth: appareils à proximité

common: le, la, les, un, une, des, du, de, au, aux, en, dans, avec, par, pour, sans, sur, ou, mais, que, qui, est,
  sont, été, ont, peut, pouvez, doit, ne, pas, vous, votre, vos, nous, notre, mon, ma, ce, cet, cette, ces, il, elle,
  tout, tous, toutes, autre, aucun, aussi, bienvenue, merci, erreur, compte, appareil, fichier, dossier, image, page,
  langue, accueil, aujourd'hui, demain, heure, date, carte, liste, groupe, général, sécurité, confidentialité, réseau,
  stockage, application, utilisateur, profil, écran
