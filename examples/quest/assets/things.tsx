<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="16" tileheight="32" tilecount="12" columns="12">
 <image source="things.png" width="192" height="32"/>
 <tile id="0" type="crate"/>
 <tile id="1" type="door"/>
 <tile id="2" type="heart"/>
 <tile id="4" type="key">
  <animation>
   <frame tileid="4" duration="160"/>
   <frame tileid="5" duration="160"/>
   <frame tileid="6" duration="160"/>
   <frame tileid="7" duration="160"/>
  </animation>
 </tile>
 <tile id="8" type="goal">
  <animation>
   <frame tileid="8" duration="160"/>
   <frame tileid="9" duration="160"/>
   <frame tileid="10" duration="160"/>
   <frame tileid="11" duration="160"/>
  </animation>
 </tile>
</tileset>
