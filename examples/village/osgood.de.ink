// osgood.ink in German. This translation is model-written, and no native speaker has checked it.

VAR knows_bait = false
VAR baked = false
VAR knows_of_the_storm = false

=== osgood_waits ===
Osgood: {Die Sonne steht schon tief. Eine feine Pastete, aber vor lauter Sorge schmecke ich kaum etwas.|Immer noch kein Schlüssel? Nein. Nein, das hättest du gesagt.|Ich bin jetzt bei der Kruste.}
- (topics)
* [Ist das Feuer je ausgegangen?] -> storm
* {knows_bait and not baked} [Barnaby sagt, sie mag Honigwecken.]
    Osgood: Ich auch, und mir bietet nie jemand einen an, damit ich von etwas aufstehe.
* {baked} [Ich habe den Wecken!]
    >>> jump Osgood 3
    Osgood: Dann steh nicht herum und lass mich daran riechen. Lauf!
    -> DONE
* [Können wir nicht übers Tor klettern?]
    >>> emote Osgood !
    Osgood: Ich habe das Tor so gebaut, dass das keiner kann. Zum ersten Mal tut es mir leid, dass ich etwas gut kann.
+ [Ich muss weiter.]
    Osgood: {knows_of_the_storm: Sie wird es sehen, Deern. Das hat sie noch immer.|Pass auf deine Finger auf.}
    -> DONE
- -> topics

= storm
>>> face Osgood east
Osgood: Einmal. Vor zwölf Jahren, im großen Sturm. Der Wind hat das Feuer glatt aus dem Korb gerissen.
Osgood: Und ein kleines Boot war noch draußen, mit einem sturen Mädchen an der Pinne.
* [Was hast du gemacht?]
* [War das Mama?]
    Osgood: Wer erzählt hier?
- Osgood: Ich habe meinen Stuhl angezündet. Dann meinen Tisch. Dann meinen anderen Stuhl.
>>> face Osgood Wren
Osgood: Beim letzten Stuhlbein lief sie ein und sagte, mein Feuer habe schief gebrannt.
>>> emote Wren ♥
~ knows_of_the_storm = true
-> osgood_waits.topics
