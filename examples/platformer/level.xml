<?xml version="1.0" encoding="UTF-8"?>
<!-- downstage play examples/platformer/level.xml
     The arrows steer the first player, and J, L and I the second. Up jumps. -->
<Level>
  <Constants>
    <Gravity>600</Gravity>
    <PlayerSpeed>90</PlayerSpeed>
    <JumpSpeed>230</JumpSpeed>
  </Constants>
  <Player><Id>red</Id><Position x="24" y="144"/></Player>
  <Player><Id>blue</Id><Position x="48" y="144"/></Player>

  <!-- The ground, and spikes far beneath it -->
  <Platform><Position x="-176" y="0"/><Size x="176" y="320"/></Platform>
  <Platform><Position x="0" y="160"/><Size x="576" y="160"/></Platform>
  <Platform><Position x="624" y="160"/><Size x="912" y="160"/></Platform>
  <Platform><Position x="1648" y="160"/><Size x="80" y="160"/></Platform>
  <Platform><Position x="1856" y="160"/><Size x="80" y="160"/></Platform>
  <Platform><Position x="2064" y="160"/><Size x="384" y="160"/></Platform>
  <Platform><Position x="2448" y="0"/><Size x="176" y="320"/></Platform>
  <Platform><Position x="576" y="176"/><Size x="48" y="144"/></Platform>
  <Hazard><Id>pit</Id><Area x="1536" y="208" w="528" h="8"/></Hazard>
  <Platform><Position x="1536" y="216"/><Size x="528" y="96"/></Platform>

  <!-- A door that opens as you near it -->
  <Sign><Position x="16" y="100"/><Text>Arrows: red&#10;J, L and I: blue</Text></Sign>
  <TriggeredDoor>
    <Id>porch</Id>
    <ClosedCollisionArea x="120" y="112" w="8" h="48"/>
    <OpenCollisionArea x="120" y="112" w="8" h="6"/>
    <TriggerArea x="72" y="112" w="88" h="48"/>
  </TriggeredDoor>
  <Platform><Position x="116" y="0"/><Size x="16" y="112"/></Platform>

  <!-- A door that needs a player on each plate -->
  <Sign><Position x="154" y="112"/><Text>One on each plate</Text></Sign>
  <Door>
    <Id>twin</Id>
    <ClosedCollisionArea x="248" y="112" w="8" h="48"/>
    <OpenCollisionArea x="248" y="112" w="8" h="6"/>
  </Door>
  <Platform><Id>left plate</Id><Position x="168" y="160"/><Size x="16" y="4"/></Platform>
  <TriggerArea>
    <Area x="156" y="140" w="24" h="20"/>
    <OnEnter>Set(left, true)</OnEnter>
    <OnExit>Set(left, false)</OnExit>
  </TriggerArea>
  <TriggerArea>
    <Area x="156" y="140" w="24" h="20"/>
    <If>right</If>
    <OnEnter>GetWorldElement("twin").Open()</OnEnter>
  </TriggerArea>
  <Platform><Id>right plate</Id><Position x="208" y="160"/><Size x="16" y="4"/></Platform>
  <TriggerArea>
    <Area x="196" y="140" w="24" h="20"/>
    <OnEnter>Set(right, true)</OnEnter>
    <OnExit>Set(right, false)</OnExit>
  </TriggerArea>
  <TriggerArea>
    <Area x="196" y="140" w="24" h="20"/>
    <If>left</If>
    <OnEnter>GetWorldElement("twin").Open()</OnEnter>
  </TriggerArea>
  <Platform><Position x="244" y="0"/><Size x="16" y="112"/></Platform>

  <!-- A door that shuts as you near it, and the way over it -->
  <Sign><Position x="300" y="84"/><Text>A shy door</Text></Sign>
  <Door>
    <Id>shy</Id>
    <ClosedCollisionArea x="352" y="112" w="8" h="48"/>
    <OpenCollisionArea x="352" y="112" w="8" h="6"/>
    <IsOpen>true</IsOpen>
  </Door>
  <Platform><Position x="304" y="124"/><Size x="40" y="8"/></Platform>
  <TriggerArea>
    <Area x="304" y="132" w="48" h="28"/>
    <OnEnter>GetWorldElement("shy").Close()</OnEnter>
    <OnExit>GetWorldElement("shy").Open()</OnExit>
  </TriggerArea>

  <!-- A gate that closes 5 s after you leave its plate -->
  <Sign><Position x="412" y="104"/><Text>Five seconds...</Text></Sign>
  <Door>
    <Id>gate</Id>
    <ClosedCollisionArea x="528" y="112" w="8" h="48"/>
    <OpenCollisionArea x="528" y="112" w="8" h="6"/>
  </Door>
  <Platform><Position x="416" y="160"/><Size x="24" y="4"/></Platform>
  <TriggerArea>
    <Id>plate</Id>
    <Area x="404" y="140" w="32" h="20"/>
    <OnEnter>GetWorldElement("gate").Open()</OnEnter>
    <OnExit>TimedScript("GetWorldElement('gate').Close()", 5.0)</OnExit>
  </TriggerArea>
  <Platform><Position x="524" y="0"/><Size x="16" y="112"/></Platform>

  <!-- A lift that runs while you stand in its shaft -->
  <Checkpoint><Position x="548" y="144"/></Checkpoint>
  <Platform>
    <Id>lift</Id>
    <Path><point x="576" y="160"/><point x="576" y="56"/></Path>
    <Speed>40</Speed>
    <ReverseOnPathEnd>true</ReverseOnPathEnd>
    <Position x="576" y="160"/>
    <Size x="48" y="8"/>
  </Platform>
  <TriggerArea>
    <Area x="576" y="0" w="40" h="176"/>
    <OnEnter>GetWorldElement("lift").SetIsMoving(true)</OnEnter>
    <OnExit>GetWorldElement("lift").SetIsMoving(false)</OnExit>
  </TriggerArea>
  <Platform><Position x="624" y="64"/><Size x="80" y="96"/></Platform>

  <!-- A platform that crumbles -->
  <Platform><Id>crumbly</Id><Position x="704" y="64"/><Size x="48" y="8"/></Platform>
  <Platform><Position x="752" y="64"/><Size x="48" y="8"/></Platform>
  <TriggerArea>
    <Area x="700" y="40" w="48" h="24"/>
    <Once>true</Once>
    <OnEnter>Shake("crumbly", 2, 0.7); Burst("crumbly", 30, orange); RemoveWorldElement("crumbly")</OnEnter>
  </TriggerArea>

  <!-- A boulder, released by a chain of events -->
  <Checkpoint><Position x="836" y="144"/></Checkpoint>
  <SpawnPoint>
    <Id>boulder</Id>
    <Position x="1000" y="60"/>
    <Size x="24" y="24"/>
    <Velocity x="-80" y="0"/>
    <Rolls>true</Rolls>
    <Lifetime>4</Lifetime>
  </SpawnPoint>
  <TriggerArea>
    <Area x="850" y="100" w="16" h="60"/>
    <Once>true</Once>
    <OnEnter>StartEvent("rumble")</OnEnter>
  </TriggerArea>
  <Event>
    <Id>rumble</Id>
    <code>Quake(2, 0.6)</code>
    <Link Event="rockfall" At="start" Delay="0.2"/>
  </Event>
  <Event><Id>rockfall</Id><code>GetWorldElement("boulder").Release()</code></Event>

  <!-- Enemies that spawn as you approach -->
  <Checkpoint><Position x="1004" y="144"/></Checkpoint>
  <SpawnPoint>
    <Id>slime</Id>
    <Position x="1160" y="120"/>
    <Velocity x="-40" y="0"/>
    <Count>2</Count>
    <Interval>1.6</Interval>
    <Lifetime>6</Lifetime>
  </SpawnPoint>
  <TriggerArea>
    <Area x="1020" y="100" w="16" h="60"/>
    <Once>true</Once>
    <OnEnter>GetWorldElement("slime").Release()</OnEnter>
  </TriggerArea>

  <!-- Spikes that spare whoever holds the totem -->
  <Checkpoint><Position x="1184" y="144"/></Checkpoint>
  <Sign><Position x="1256" y="104"/><Text>Only with the totem</Text></Sign>
  <Platform><Position x="1216" y="124"/><Size x="32" y="8"/></Platform>
  <Item><Id>totem</Id><Position x="1224" y="106"/><OnTake>Emote(self, "♥")</OnTake></Item>
  <Hazard><Id>spikes</Id><Area x="1272" y="152" w="96" h="8"/><Spares>totem</Spares></Hazard>

  <!-- A jump pad -->
  <JumpPad><Area x="1400" y="152" w="24" h="8"/><Velocity x="0" y="-380"/></JumpPad>
  <Platform><Position x="1456" y="64"/><Size x="32" y="96"/></Platform>

  <!-- A fan -->
  <Checkpoint><Position x="1504" y="144"/></Checkpoint>
  <Fan><Area x="1536" y="120" w="112" h="80"/><Push x="0" y="-1400"/></Fan>

  <!-- A rope swing -->
  <Checkpoint><Position x="1664" y="144"/></Checkpoint>
  <Sign><Position x="1652" y="96"/><Text>Up lets go</Text></Sign>
  <RopeSwing>
    <Position x="1792" y="40"/>
    <Length>96</Length>
    <Angle>45</Angle>
    <Period>2.5</Period>
  </RopeSwing>

  <!-- Inverted gravity -->
  <Checkpoint><Position x="1880" y="144"/></Checkpoint>
  <Platform><Position x="1904" y="32"/><Size x="192" y="32"/></Platform>
  <GravityZone><Area x="1920" y="64" w="160" h="96"/><Gravity>-600</Gravity></GravityZone>

  <!-- A dark room -->
  <Checkpoint><Position x="2112" y="144"/></Checkpoint>
  <Platform><Position x="2160" y="64"/><Size x="192" y="32"/></Platform>
  <Platform><Position x="2240" y="140"/><Size x="16" y="20"/></Platform>
  <TriggerArea>
    <Area x="2152" y="96" w="192" h="64"/>
    <OnEnter>TurnOffLights()</OnEnter>
    <OnExit>TurnOnLights()</OnExit>
  </TriggerArea>

  <!-- The end -->
  <Item>
    <Id>prize</Id>
    <Position x="2400" y="140"/>
    <OnTake>Set(won, true); Burst(self, 60); Caption("You made it!", 3)</OnTake>
  </Item>
</Level>
