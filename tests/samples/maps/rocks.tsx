<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="rocks" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="8" columns="4">
 <image source="rocks.png" trans="ff00ff" width="72" height="36"/>
 <tile id="3" type="spikes"/>
 <tile id="5">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="100"/>
   <frame tileid="7" duration="200"/>
  </animation>
 </tile>
</tileset>
