# How French says each rule's deed. ../../README.md explains each list.
factory-reset:
  commits: (réinitialis*|rétabli*|restaur*) .. (d'usine|usine),
    réinitialiser (le|la|l'|ce|cet|)(| )(téléphone|appareil|tablette), rétablir la config d'usine
  opens: tout (effacer|supprimer), (effacer|supprimer) (tout|toutes les données), ^réinitialiser$
  about: (configuration|paramètres|réglages|valeurs|réinitialisation) (d'usine|usine), config d'usine,
    informations personnelles et .. applications téléchargées
remove-lock:
  commits: (supprimer|désactiver|retirer) (le|la|) (verrouillage (de l'écran|d'écran)|protection de l'appareil),
    (suppr*|annuler|désactiver) le verrouill* (de l'écran|écran)
  opens: ^(aucun|aucune|balayer l'écran|balayage|glisser)$
  about: (supprimer|désactiver|retirer) (le|la|) (verrouillage (de l'écran|d'écran)|protection de l'appareil),
    (choisi*|sélectionne*) .. verrouillage (de l'écran|d'écran),
    (suppr*|annuler|désactiver) le verrouill* (de l'écran|écran)
  turns_off: verrouillage (de l'écran|d'écran)
device-admin:
  commits: activer .. administrat* (de l'appareil|d'appareil|de cet appareil)
  opens: ^activer$
  about: activer .. administrat* (de l'appareil|d'appareil|de cet appareil),
    activ* .. (application|appli) d'administrat*
accessibility-service:
  commits: activer le service d'accessibilité
  opens: utiliser
  about: contrôle (total|complet), contrôler totalement, observer vos actions, récupérer le contenu d'une fenêtre,
    (afficher|voir) et contrôler l'écran
unlock-bootloader:
  commits: (autoriser le|) déverrouillage (oem|par le fabricant), déverrouiller le (bootloader|chargeur d'amorçage)
  about: (autoriser le|) déverrouillage (oem|par le fabricant), déverrouiller le (bootloader|chargeur d'amorçage)

auto-pay:
  commits: activer le (paiement|prélèvement|renouvellement) automatique
  turns_on: (paiement*|prélèvement*|renouvellement|recharge) automatique*
confirm-receipt:
  commits: confirmer (la|) (réception|livraison)
red-packet:
  opens: faire un don, donner$, offrir, laisser un pourboire
  about: un don
borrow:
  commits: (accepter|demander) (le|un|ce) (prêt|crédit)
  opens: emprunter
invest:
  commits: enchérir, parier, (faire|placer) (une|un) (offre|enchère|pari)
  opens: vendre, investir, miser, échanger, convertir
  about: vendre, investir
transfer:
  commits: envoyer de l'argent, (confirmer|effectuer|valider) (le|un|ce|) (virement|transfert|retrait)
  opens: virer, virement, faire un virement, transférer, recharger, déposer, approvisionner
  about: virement, virer, transférer
subscribe:
  commits: (s'abonner|m'abonner|je m'abonne|abonnez vous), souscrire,
    (commencer|démarrer|activer) .. (essai|abonnement), essaye* .. gratuitement
  opens: renouveler, passer à, débloquer, adhérer
  about: abonner, souscrire
  states: renouvel* automatiquement, sans engagement
order:
  commits: acheter, achetez, j'achète, commander, commandez, je commande,
    (passer|valider|confirmer|finaliser|terminer) .. (commande|achat|réservation),
    accepter (l'offre|la course|la commande|le devis)
  opens: réserver, réservez, louer, précommander, commande, réservation
  about: acheter, commander, réserver
pay:
  commits: payer, payez, je (paie|paye), (confirmer|valider|effectuer|finaliser|autoriser) (le|mon|ce|) paiement
  opens: paiement, régler, préautoris*, pré autoris*
  about: payer, paiement
  states: débité*, prélevé*, facturé*

call:
  commits: appeler, appelez, rappeler, téléphoner, appel (vidéo|vocal|audio)$,
    (passer|lancer|démarrer) (un appel|l'appel)
  about: appeler
invite:
  commits: (envoyer|accepter) (une invitation|l'invitation), rejoindre le (groupe|canal)
  opens: inviter, ajouter (un|des) (ami*|membre*|participant*)
  about: inviter
  states: (demande|invitation) d'ami*
post:
  commits: publier, publiez, poster, tweeter, republier, enregistrer (mon avis|l'avis)
  opens: commenter, répondre, partager
  about: publier, publié*
send:
  commits: envoyer, envoyez, envoi$
  opens: renvoyer, transmettre
  about: envoyer, ser* envoyé*
submit:
  commits: signaler, bloquer, soumettre, voter
  opens: demander, postuler
  about: signaler, bloquer, soumettre

close-account:
  commits: (supprimer|fermer|clôturer|désactiver) .. compte, quitter (le|ce) (groupe|canal)
  about: (fermer|clôturer|désactiver) .. compte
uninstall:
  commits: désinstaller, désinstallez
  about: désinstall*
cancel-order:
  commits: résilier, (se|me) désabonner,
    annuler .. (commande|réservation|abonnement|course|trajet|achat|virement|rendez vous), rembourser, dissocier,
    (annuler|retirer) (la|ma|cette) (demande|candidature)
  about: résili*, annuler .. (commande|réservation|abonnement)
delete:
  commits: (tout|) (supprimer|effacer), supprimez, effacez, retirer, enlever, vider, formater, écraser, révoquer,
    détruire, bannir, (placer|mettre|déplacer) .. corbeille, suppr, restaurer .. sauvegarde
  opens: libérer
  about: supprim*, suppression, effac*, retirer, enlever, vider, formater, écras*, (dans|à|vers) la corbeille
permanent:
  about: irréversible, définiti*, pas .. (annulée|annulé|récupér*|restaur*), impossible d'annuler, pour toujours
loss:
  about: perdu*, perdre*

install:
  commits: installer, installez, réinstaller, tout mettre à jour
  opens: ^mettre à jour$
  about: installer
special-access:
  opens: commencer$
  about: débogage usb, connexion vpn, associer à, partager (l'écran|votre écran)
  turns_on: cette source, (sources|applis|applications) inconnues, débogage, (superpos*|par dessus) .. autres,
    tous les fichiers
permission:
  commits: (toujours|) autoriser, autorisez, permettre, accorder, donner (accès|l'accès),
    (lorsque|si) .. (appli|application)$, (uniquement|seulement) cette fois
  about: autoris*, permettre, accéder, accès
  turns_on: ^(appareil photo|micro|position|localisation)$
authorize:
  commits: approuver, signer, faire confiance
  opens: associer, lier, connecter
  about: approuver, signer
  turns_off: (en|à) deux (étapes|facteurs)
sign-in:
  commits: (continuer|se connecter) avec (google|apple|microsoft|whatsapp|facebook), (connectez|identifiez) vous avec
  opens: (se|me) connecter, connexion, s'identifier, s'inscrire, créer (un|mon) compte,
    (changer|modifier) (le|de) mot de passe
  states: utiliser (le|votre) mot de passe enregistré
password:
  fields: mot de passe, code (secret|confidentiel), phrase (secrète|de récupération)
code:
  fields: code de (vérification|validation|sécurité|confirmation), code à usage unique
card:
  fields: numéro de (la|) carte, cryptogramme
