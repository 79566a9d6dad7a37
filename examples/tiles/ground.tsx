<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="48" tileheight="48" tilecount="144" columns="12">
 <transformations hflip="1" vflip="1" rotate="1" preferuntransformed="0"/>
 <image source="ground.sheet.png" width="576" height="576"/>
 <tile id="0" type="fill" probability="1">
  <animation>
   <frame tileid="0" duration="167"/>
   <frame tileid="1" duration="167"/>
   <frame tileid="2" duration="167"/>
   <frame tileid="3" duration="167"/>
   <frame tileid="4" duration="167"/>
   <frame tileid="5" duration="167"/>
  </animation>
 </tile>
 <tile id="6" type="fill" probability="1">
  <animation>
   <frame tileid="6" duration="167"/>
   <frame tileid="7" duration="167"/>
   <frame tileid="8" duration="167"/>
   <frame tileid="9" duration="167"/>
   <frame tileid="10" duration="167"/>
   <frame tileid="11" duration="167"/>
  </animation>
 </tile>
 <tile id="12" type="fill" probability="1">
  <animation>
   <frame tileid="12" duration="167"/>
   <frame tileid="13" duration="167"/>
   <frame tileid="14" duration="167"/>
   <frame tileid="15" duration="167"/>
   <frame tileid="16" duration="167"/>
   <frame tileid="17" duration="167"/>
  </animation>
 </tile>
 <tile id="18" type="wraps" probability="1">
  <animation>
   <frame tileid="18" duration="167"/>
   <frame tileid="19" duration="167"/>
   <frame tileid="20" duration="167"/>
   <frame tileid="21" duration="167"/>
   <frame tileid="22" duration="167"/>
   <frame tileid="23" duration="167"/>
  </animation>
 </tile>
 <tile id="24" type="fill" probability="1">
 </tile>
 <tile id="25" type="fill" probability="1">
 </tile>
 <tile id="26" type="fill" probability="1">
 </tile>
 <tile id="27" type="rare" probability="0.157895">
 </tile>
 <tile id="28" type="wraps" probability="1">
 </tile>
 <tile id="29" type="fill" probability="1">
 </tile>
 <tile id="30" type="fill" probability="1">
 </tile>
 <tile id="31" type="fill" probability="1">
 </tile>
 <tile id="32" type="rare" probability="0.26087">
 </tile>
 <tile id="33" type="wraps" probability="1">
 </tile>
 <tile id="34" type="fill" probability="1">
 </tile>
 <tile id="35" type="fill" probability="1">
 </tile>
 <tile id="36" type="fill" probability="1">
 </tile>
 <tile id="37" type="wraps" probability="1">
 </tile>
 <tile id="38" type="quarter" probability="1">
  <animation>
   <frame tileid="38" duration="167"/>
   <frame tileid="39" duration="167"/>
   <frame tileid="40" duration="167"/>
   <frame tileid="41" duration="167"/>
   <frame tileid="42" duration="167"/>
   <frame tileid="43" duration="167"/>
  </animation>
 </tile>
 <tile id="44" type="quarter" probability="1">
  <animation>
   <frame tileid="44" duration="167"/>
   <frame tileid="45" duration="167"/>
   <frame tileid="46" duration="167"/>
   <frame tileid="47" duration="167"/>
   <frame tileid="48" duration="167"/>
   <frame tileid="49" duration="167"/>
  </animation>
 </tile>
 <tile id="50" type="quarter" probability="1">
  <animation>
   <frame tileid="50" duration="167"/>
   <frame tileid="51" duration="167"/>
   <frame tileid="52" duration="167"/>
   <frame tileid="53" duration="167"/>
   <frame tileid="54" duration="167"/>
   <frame tileid="55" duration="167"/>
  </animation>
 </tile>
 <tile id="56" type="half" probability="1">
  <animation>
   <frame tileid="56" duration="167"/>
   <frame tileid="57" duration="167"/>
   <frame tileid="58" duration="167"/>
   <frame tileid="59" duration="167"/>
   <frame tileid="60" duration="167"/>
   <frame tileid="61" duration="167"/>
  </animation>
 </tile>
 <tile id="62" type="half" probability="1">
  <animation>
   <frame tileid="62" duration="167"/>
   <frame tileid="63" duration="167"/>
   <frame tileid="64" duration="167"/>
   <frame tileid="65" duration="167"/>
   <frame tileid="66" duration="167"/>
   <frame tileid="67" duration="167"/>
  </animation>
 </tile>
 <tile id="68" type="half" probability="1">
  <animation>
   <frame tileid="68" duration="167"/>
   <frame tileid="69" duration="167"/>
   <frame tileid="70" duration="167"/>
   <frame tileid="71" duration="167"/>
   <frame tileid="72" duration="167"/>
   <frame tileid="73" duration="167"/>
  </animation>
 </tile>
 <tile id="74" type="three_quarters" probability="1">
  <animation>
   <frame tileid="74" duration="167"/>
   <frame tileid="75" duration="167"/>
   <frame tileid="76" duration="167"/>
   <frame tileid="77" duration="167"/>
   <frame tileid="78" duration="167"/>
   <frame tileid="79" duration="167"/>
  </animation>
 </tile>
 <tile id="80" type="three_quarters" probability="1">
  <animation>
   <frame tileid="80" duration="167"/>
   <frame tileid="81" duration="167"/>
   <frame tileid="82" duration="167"/>
   <frame tileid="83" duration="167"/>
   <frame tileid="84" duration="167"/>
   <frame tileid="85" duration="167"/>
  </animation>
 </tile>
 <tile id="86" type="three_quarters" probability="1">
  <animation>
   <frame tileid="86" duration="167"/>
   <frame tileid="87" duration="167"/>
   <frame tileid="88" duration="167"/>
   <frame tileid="89" duration="167"/>
   <frame tileid="90" duration="167"/>
   <frame tileid="91" duration="167"/>
  </animation>
 </tile>
 <tile id="92" type="diagonal" probability="1">
  <animation>
   <frame tileid="92" duration="167"/>
   <frame tileid="93" duration="167"/>
   <frame tileid="94" duration="167"/>
   <frame tileid="95" duration="167"/>
   <frame tileid="96" duration="167"/>
   <frame tileid="97" duration="167"/>
  </animation>
 </tile>
 <tile id="98" type="diagonal" probability="1">
  <animation>
   <frame tileid="98" duration="167"/>
   <frame tileid="99" duration="167"/>
   <frame tileid="100" duration="167"/>
   <frame tileid="101" duration="167"/>
   <frame tileid="102" duration="167"/>
   <frame tileid="103" duration="167"/>
  </animation>
 </tile>
 <tile id="104" type="diagonal" probability="1">
  <animation>
   <frame tileid="104" duration="167"/>
   <frame tileid="105" duration="167"/>
   <frame tileid="106" duration="167"/>
   <frame tileid="107" duration="167"/>
   <frame tileid="108" duration="167"/>
   <frame tileid="109" duration="167"/>
  </animation>
 </tile>
 <tile id="110" type="quarter" probability="1">
 </tile>
 <tile id="111" type="quarter" probability="1">
 </tile>
 <tile id="112" type="quarter" probability="1">
 </tile>
 <tile id="113" type="half" probability="1">
 </tile>
 <tile id="114" type="half" probability="1">
 </tile>
 <tile id="115" type="half" probability="1">
 </tile>
 <tile id="116" type="three_quarters" probability="1">
 </tile>
 <tile id="117" type="three_quarters" probability="1">
 </tile>
 <tile id="118" type="three_quarters" probability="1">
 </tile>
 <tile id="119" type="diagonal" probability="1">
 </tile>
 <tile id="120" type="diagonal" probability="1">
 </tile>
 <tile id="121" type="diagonal" probability="1">
 </tile>
 <tile id="122" type="quarter" probability="1">
 </tile>
 <tile id="123" type="quarter" probability="1">
 </tile>
 <tile id="124" type="quarter" probability="1">
 </tile>
 <tile id="125" type="half" probability="1">
 </tile>
 <tile id="126" type="half" probability="1">
 </tile>
 <tile id="127" type="half" probability="1">
 </tile>
 <tile id="128" type="three_quarters" probability="1">
 </tile>
 <tile id="129" type="three_quarters" probability="1">
 </tile>
 <tile id="130" type="three_quarters" probability="1">
 </tile>
 <tile id="131" type="diagonal" probability="1">
 </tile>
 <tile id="132" type="diagonal" probability="1">
 </tile>
 <tile id="133" type="diagonal" probability="1">
 </tile>
 <wangsets>
  <wangset name="Ground" type="corner" tile="-1">
   <wangcolor name="water" color="#34a0c6" tile="0" probability="1"/>
   <wangcolor name="sand" color="#e8d197" tile="24" probability="1"/>
   <wangcolor name="grass" color="#6bab4a" tile="29" probability="1"/>
   <wangcolor name="rock" color="#97938b" tile="34" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="6" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="12" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="24" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="25" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="26" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="27" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="29" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="30" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="31" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="32" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="34" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="35" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="36" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="38" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="44" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="50" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="56" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="62" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="68" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="74" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="80" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="86" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="92" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="98" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="104" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="110" wangid="0,2,0,2,0,2,0,3"/>
   <wangtile tileid="111" wangid="0,2,0,2,0,2,0,3"/>
   <wangtile tileid="112" wangid="0,2,0,2,0,2,0,3"/>
   <wangtile tileid="113" wangid="0,3,0,2,0,2,0,3"/>
   <wangtile tileid="114" wangid="0,3,0,2,0,2,0,3"/>
   <wangtile tileid="115" wangid="0,3,0,2,0,2,0,3"/>
   <wangtile tileid="116" wangid="0,3,0,3,0,3,0,2"/>
   <wangtile tileid="117" wangid="0,3,0,3,0,3,0,2"/>
   <wangtile tileid="118" wangid="0,3,0,3,0,3,0,2"/>
   <wangtile tileid="119" wangid="0,2,0,3,0,2,0,3"/>
   <wangtile tileid="120" wangid="0,2,0,3,0,2,0,3"/>
   <wangtile tileid="121" wangid="0,2,0,3,0,2,0,3"/>
   <wangtile tileid="122" wangid="0,3,0,3,0,3,0,4"/>
   <wangtile tileid="123" wangid="0,3,0,3,0,3,0,4"/>
   <wangtile tileid="124" wangid="0,3,0,3,0,3,0,4"/>
   <wangtile tileid="125" wangid="0,4,0,3,0,3,0,4"/>
   <wangtile tileid="126" wangid="0,4,0,3,0,3,0,4"/>
   <wangtile tileid="127" wangid="0,4,0,3,0,3,0,4"/>
   <wangtile tileid="128" wangid="0,4,0,4,0,4,0,3"/>
   <wangtile tileid="129" wangid="0,4,0,4,0,4,0,3"/>
   <wangtile tileid="130" wangid="0,4,0,4,0,4,0,3"/>
   <wangtile tileid="131" wangid="0,3,0,4,0,3,0,4"/>
   <wangtile tileid="132" wangid="0,3,0,4,0,3,0,4"/>
   <wangtile tileid="133" wangid="0,3,0,4,0,3,0,4"/>
  </wangset>
 </wangsets>
</tileset>
