<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-abtree">
    <comment>Game tree</comment>
    <comment xml:lang="fr">Arbre de jeu</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.abtree"/>
  </mime-type>
  <mime-type type="application/x-absheet">
    <comment>Exercise sheet</comment>
    <comment xml:lang="fr">Sujet d’exercices</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.absheet"/>
  </mime-type>
</mime-info>
