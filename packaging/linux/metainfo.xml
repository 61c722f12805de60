<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.abgui.abgui</id>
  <!-- AppStream requires this. It covers this file only, and not abgui. -->
  <metadata_license>CC0-1.0</metadata_license>
  <name>abgui</name>
  <summary>Draw a game tree and step through alpha-beta pruning</summary>
  <summary xml:lang="fr">Dessiner un arbre de jeu et suivre l’élagage alpha-bêta pas à pas</summary>
  <description>
    <p>abgui explains each step of alpha-beta pruning as a teacher would, in French or English. It also makes figures, worked solutions, slides and exercises, and marks a student’s practice.</p>
    <p xml:lang="fr">abgui explique chaque étape de l’élagage alpha-bêta comme le ferait un enseignant, en français ou en anglais. Il produit aussi des figures, des corrigés, des diapositives et des exercices, et corrige les entraînements.</p>
  </description>
  <launchable type="desktop-id">abgui.desktop</launchable>
  <provides>
    <binary>abgui</binary>
    <mediatype>application/x-abtree</mediatype>
    <mediatype>application/x-absheet</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
