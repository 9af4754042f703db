<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="32" tileheight="48" tilecount="5" columns="0">
 <tile id="0"><image source="tree.png" width="32" height="48"/></tile>
 <tile id="1"><image source="miner.png" width="16" height="24"/></tile>
 <tile id="2" type="gem"><image source="gem.png" width="8" height="8"/></tile>
 <tile id="3"><image source="door.png" width="16" height="32"/></tile>
 <tile id="7"><image source="bug.png" width="16" height="8"/></tile>
</tileset>
