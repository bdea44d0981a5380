<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="tiles.png" width="256" height="96"/>
 <tile id="53">
  <animation>
   <frame tileid="53" duration="180"/>
   <frame tileid="54" duration="180"/>
   <frame tileid="55" duration="180"/>
   <frame tileid="56" duration="180"/>
  </animation>
 </tile>
 <tile id="60">
  <animation>
   <frame tileid="60" duration="120"/>
   <frame tileid="61" duration="120"/>
   <frame tileid="62" duration="120"/>
  </animation>
 </tile>
</tileset>
