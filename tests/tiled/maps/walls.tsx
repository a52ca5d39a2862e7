<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="walls" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="t.png" width="64" height="32"/>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,16"/></object></objectgroup></tile>
 <tile id="3"><animation><frame tileid="4" duration="100"/><frame tileid="5" duration="300"/></animation></tile>
</tileset>
