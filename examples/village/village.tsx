<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="village" tilewidth="16" tileheight="16" tilecount="864" columns="32">
 <image source="art/tiles.png" width="512" height="432"/>
 <tile id="63">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="87">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="92">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="93">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="94">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="114">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="115">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="116">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="117">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="118">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="120">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="121">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="122">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="123">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="124">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="125">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="126">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="127">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="146">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="148">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="149">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="150">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="151">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="152">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="153">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="154">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="155">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="156">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="157">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="158">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="160">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="160" duration="320"/>
   <frame tileid="672" duration="320"/>
   <frame tileid="673" duration="320"/>
   <frame tileid="674" duration="320"/>
  </animation>
 </tile>
 <tile id="161">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="161" duration="320"/>
   <frame tileid="675" duration="320"/>
   <frame tileid="676" duration="320"/>
   <frame tileid="677" duration="320"/>
  </animation>
 </tile>
 <tile id="162">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="162" duration="320"/>
   <frame tileid="678" duration="320"/>
   <frame tileid="679" duration="320"/>
   <frame tileid="680" duration="320"/>
  </animation>
 </tile>
 <tile id="163">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="163" duration="320"/>
   <frame tileid="681" duration="320"/>
   <frame tileid="682" duration="320"/>
   <frame tileid="683" duration="320"/>
  </animation>
 </tile>
 <tile id="164">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="164" duration="320"/>
   <frame tileid="684" duration="320"/>
   <frame tileid="685" duration="320"/>
   <frame tileid="686" duration="320"/>
  </animation>
 </tile>
 <tile id="165">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="165" duration="320"/>
   <frame tileid="687" duration="320"/>
   <frame tileid="688" duration="320"/>
   <frame tileid="689" duration="320"/>
  </animation>
 </tile>
 <tile id="166">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="166" duration="320"/>
   <frame tileid="690" duration="320"/>
   <frame tileid="691" duration="320"/>
   <frame tileid="692" duration="320"/>
  </animation>
 </tile>
 <tile id="167">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="167" duration="320"/>
   <frame tileid="693" duration="320"/>
   <frame tileid="694" duration="320"/>
   <frame tileid="695" duration="320"/>
  </animation>
 </tile>
 <tile id="168">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="168" duration="320"/>
   <frame tileid="696" duration="320"/>
   <frame tileid="697" duration="320"/>
   <frame tileid="698" duration="320"/>
  </animation>
 </tile>
 <tile id="169">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="169" duration="320"/>
   <frame tileid="699" duration="320"/>
   <frame tileid="700" duration="320"/>
   <frame tileid="701" duration="320"/>
  </animation>
 </tile>
 <tile id="170">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="170" duration="320"/>
   <frame tileid="702" duration="320"/>
   <frame tileid="703" duration="320"/>
   <frame tileid="704" duration="320"/>
  </animation>
 </tile>
 <tile id="171">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="171" duration="320"/>
   <frame tileid="705" duration="320"/>
   <frame tileid="706" duration="320"/>
   <frame tileid="707" duration="320"/>
  </animation>
 </tile>
 <tile id="172">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="172" duration="320"/>
   <frame tileid="708" duration="320"/>
   <frame tileid="709" duration="320"/>
   <frame tileid="710" duration="320"/>
  </animation>
 </tile>
 <tile id="173">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="173" duration="320"/>
   <frame tileid="711" duration="320"/>
   <frame tileid="712" duration="320"/>
   <frame tileid="713" duration="320"/>
  </animation>
 </tile>
 <tile id="174">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="175">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="175" duration="320"/>
   <frame tileid="714" duration="320"/>
   <frame tileid="715" duration="320"/>
   <frame tileid="716" duration="320"/>
  </animation>
 </tile>
 <tile id="176">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="176" duration="320"/>
   <frame tileid="717" duration="320"/>
   <frame tileid="718" duration="320"/>
   <frame tileid="719" duration="320"/>
  </animation>
 </tile>
 <tile id="177">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="177" duration="320"/>
   <frame tileid="720" duration="320"/>
   <frame tileid="721" duration="320"/>
   <frame tileid="722" duration="320"/>
  </animation>
 </tile>
 <tile id="178">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="179">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="180">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="181">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="182">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="183">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="184">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="185">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="186">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="188">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="189">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="190">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="191">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="192">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="192" duration="420"/>
   <frame tileid="723" duration="420"/>
   <frame tileid="724" duration="420"/>
   <frame tileid="725" duration="420"/>
  </animation>
 </tile>
 <tile id="193">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="193" duration="420"/>
   <frame tileid="726" duration="420"/>
   <frame tileid="727" duration="420"/>
   <frame tileid="728" duration="420"/>
  </animation>
 </tile>
 <tile id="194">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="194" duration="420"/>
   <frame tileid="729" duration="420"/>
   <frame tileid="730" duration="420"/>
   <frame tileid="731" duration="420"/>
  </animation>
 </tile>
 <tile id="195">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="195" duration="420"/>
   <frame tileid="732" duration="420"/>
   <frame tileid="733" duration="420"/>
   <frame tileid="734" duration="420"/>
  </animation>
 </tile>
 <tile id="196">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="196" duration="420"/>
   <frame tileid="735" duration="420"/>
   <frame tileid="736" duration="420"/>
   <frame tileid="737" duration="420"/>
  </animation>
 </tile>
 <tile id="197">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="197" duration="420"/>
   <frame tileid="738" duration="420"/>
   <frame tileid="739" duration="420"/>
   <frame tileid="740" duration="420"/>
  </animation>
 </tile>
 <tile id="198">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="198" duration="420"/>
   <frame tileid="741" duration="420"/>
   <frame tileid="742" duration="420"/>
   <frame tileid="743" duration="420"/>
  </animation>
 </tile>
 <tile id="199">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="199" duration="420"/>
   <frame tileid="744" duration="420"/>
   <frame tileid="745" duration="420"/>
   <frame tileid="746" duration="420"/>
  </animation>
 </tile>
 <tile id="200">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="200" duration="420"/>
   <frame tileid="747" duration="420"/>
   <frame tileid="748" duration="420"/>
   <frame tileid="749" duration="420"/>
  </animation>
 </tile>
 <tile id="201">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="201" duration="420"/>
   <frame tileid="750" duration="420"/>
   <frame tileid="751" duration="420"/>
   <frame tileid="752" duration="420"/>
  </animation>
 </tile>
 <tile id="202">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="202" duration="420"/>
   <frame tileid="753" duration="420"/>
   <frame tileid="754" duration="420"/>
   <frame tileid="755" duration="420"/>
  </animation>
 </tile>
 <tile id="203">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="203" duration="420"/>
   <frame tileid="756" duration="420"/>
   <frame tileid="757" duration="420"/>
   <frame tileid="758" duration="420"/>
  </animation>
 </tile>
 <tile id="204">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="204" duration="420"/>
   <frame tileid="759" duration="420"/>
   <frame tileid="760" duration="420"/>
   <frame tileid="761" duration="420"/>
  </animation>
 </tile>
 <tile id="205">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="205" duration="420"/>
   <frame tileid="762" duration="420"/>
   <frame tileid="763" duration="420"/>
   <frame tileid="764" duration="420"/>
  </animation>
 </tile>
 <tile id="206">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="207">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="207" duration="320"/>
   <frame tileid="765" duration="320"/>
   <frame tileid="766" duration="320"/>
   <frame tileid="767" duration="320"/>
  </animation>
 </tile>
 <tile id="208">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="208" duration="320"/>
   <frame tileid="768" duration="320"/>
   <frame tileid="769" duration="320"/>
   <frame tileid="770" duration="320"/>
  </animation>
 </tile>
 <tile id="209">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="209" duration="320"/>
   <frame tileid="771" duration="320"/>
   <frame tileid="772" duration="320"/>
   <frame tileid="773" duration="320"/>
  </animation>
 </tile>
 <tile id="254">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="255">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="274">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="275">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="276">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="277">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="278">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="279">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="280">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="281">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="282">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="283">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="284">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="285">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="306">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="307">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="308">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="309">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="310">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="311">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="312">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="313">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="314">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="315">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="316">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="317">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="318">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="319">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="338">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="339">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="340">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="341">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="342">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="343">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="344">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="345">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="346">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="347">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="348">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="349">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="350">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="351">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="352">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="353">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="354">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="356">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="359">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="362">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="365">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="368">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="370">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="371">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="372">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="373">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="374">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="375">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="376">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="381">
  <animation>
   <frame tileid="381" duration="140"/>
   <frame tileid="778" duration="140"/>
   <frame tileid="779" duration="140"/>
   <frame tileid="780" duration="140"/>
  </animation>
 </tile>
 <tile id="382">
  <animation>
   <frame tileid="382" duration="140"/>
   <frame tileid="781" duration="140"/>
   <frame tileid="782" duration="140"/>
   <frame tileid="783" duration="140"/>
  </animation>
 </tile>
 <tile id="383">
  <animation>
   <frame tileid="383" duration="140"/>
   <frame tileid="784" duration="140"/>
   <frame tileid="785" duration="140"/>
   <frame tileid="786" duration="140"/>
  </animation>
 </tile>
 <tile id="384">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="385">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="386">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="394">
  <animation>
   <frame tileid="394" duration="170"/>
   <frame tileid="811" duration="170"/>
   <frame tileid="812" duration="170"/>
   <frame tileid="813" duration="170"/>
  </animation>
 </tile>
 <tile id="395">
  <animation>
   <frame tileid="395" duration="260"/>
   <frame tileid="814" duration="260"/>
   <frame tileid="815" duration="260"/>
   <frame tileid="816" duration="260"/>
  </animation>
 </tile>
 <tile id="399">
  <animation>
   <frame tileid="399" duration="700"/>
   <frame tileid="774" duration="700"/>
  </animation>
 </tile>
 <tile id="400">
  <animation>
   <frame tileid="400" duration="700"/>
   <frame tileid="775" duration="700"/>
  </animation>
 </tile>
 <tile id="401">
  <animation>
   <frame tileid="401" duration="700"/>
   <frame tileid="776" duration="700"/>
  </animation>
 </tile>
 <tile id="402">
  <animation>
   <frame tileid="402" duration="700"/>
   <frame tileid="777" duration="700"/>
  </animation>
 </tile>
 <tile id="409">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="410">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="411">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="412">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="413">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="413" duration="140"/>
   <frame tileid="787" duration="140"/>
   <frame tileid="788" duration="140"/>
   <frame tileid="789" duration="140"/>
  </animation>
 </tile>
 <tile id="414">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="414" duration="140"/>
   <frame tileid="790" duration="140"/>
   <frame tileid="791" duration="140"/>
   <frame tileid="792" duration="140"/>
  </animation>
 </tile>
 <tile id="415">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="415" duration="140"/>
   <frame tileid="793" duration="140"/>
   <frame tileid="794" duration="140"/>
   <frame tileid="795" duration="140"/>
  </animation>
 </tile>
 <tile id="416">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="418">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="422">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="423">
  <animation>
   <frame tileid="423" duration="600"/>
   <frame tileid="809" duration="600"/>
  </animation>
 </tile>
 <tile id="424">
  <animation>
   <frame tileid="424" duration="600"/>
   <frame tileid="810" duration="600"/>
  </animation>
 </tile>
 <tile id="425">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="426">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="427">
  <animation>
   <frame tileid="427" duration="260"/>
   <frame tileid="817" duration="260"/>
   <frame tileid="818" duration="260"/>
   <frame tileid="819" duration="260"/>
  </animation>
 </tile>
 <tile id="428">
  <animation>
   <frame tileid="428" duration="500"/>
   <frame tileid="822" duration="500"/>
   <frame tileid="823" duration="500"/>
   <frame tileid="824" duration="500"/>
  </animation>
 </tile>
 <tile id="429">
  <animation>
   <frame tileid="429" duration="500"/>
   <frame tileid="825" duration="500"/>
   <frame tileid="826" duration="500"/>
   <frame tileid="827" duration="500"/>
  </animation>
 </tile>
 <tile id="431">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="432">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="433">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="434">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="435">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="436">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="437">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="438">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="439">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="440">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="441">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="442">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="443">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="444">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="445">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="445" duration="140"/>
   <frame tileid="796" duration="140"/>
   <frame tileid="797" duration="140"/>
   <frame tileid="798" duration="140"/>
  </animation>
 </tile>
 <tile id="446">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="446" duration="140"/>
   <frame tileid="799" duration="140"/>
   <frame tileid="800" duration="140"/>
   <frame tileid="801" duration="140"/>
  </animation>
 </tile>
 <tile id="447">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="447" duration="140"/>
   <frame tileid="802" duration="140"/>
   <frame tileid="803" duration="140"/>
   <frame tileid="804" duration="140"/>
  </animation>
 </tile>
 <tile id="448">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="449">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="450">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="451">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="452">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="453">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="454">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="455">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="456">
  <animation>
   <frame tileid="456" duration="450"/>
   <frame tileid="805" duration="450"/>
  </animation>
 </tile>
 <tile id="457">
  <animation>
   <frame tileid="457" duration="450"/>
   <frame tileid="806" duration="450"/>
  </animation>
 </tile>
 <tile id="458">
  <animation>
   <frame tileid="458" duration="450"/>
   <frame tileid="807" duration="450"/>
  </animation>
 </tile>
 <tile id="459">
  <animation>
   <frame tileid="459" duration="450"/>
   <frame tileid="808" duration="450"/>
  </animation>
 </tile>
 <tile id="464">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="464" duration="800"/>
   <frame tileid="820" duration="800"/>
  </animation>
 </tile>
 <tile id="465">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="465" duration="800"/>
   <frame tileid="821" duration="800"/>
  </animation>
 </tile>
 <tile id="466">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="467">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="468">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="473">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="474">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="475">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="476">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="547">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="548">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="567">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="568">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="569">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="573">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="576">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="577">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="578">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="579">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="580">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="581">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="582">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="587">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="587" duration="300"/>
   <frame tileid="840" duration="300"/>
   <frame tileid="841" duration="300"/>
   <frame tileid="842" duration="300"/>
  </animation>
 </tile>
 <tile id="592">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="593">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="594">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="595">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="596">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="597">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="598">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="599">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="600">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="601">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="602">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="603">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="604">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="607">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="608">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="609">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="609" duration="130"/>
   <frame tileid="828" duration="130"/>
   <frame tileid="829" duration="130"/>
   <frame tileid="830" duration="130"/>
  </animation>
 </tile>
 <tile id="610">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="611">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="612">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="613">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="614">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="619">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="619" duration="300"/>
   <frame tileid="843" duration="300"/>
   <frame tileid="844" duration="300"/>
   <frame tileid="845" duration="300"/>
  </animation>
 </tile>
 <tile id="620">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="621">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="622">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="623">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="624">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="625">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="632">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="633">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="640">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="640" duration="130"/>
   <frame tileid="831" duration="130"/>
   <frame tileid="832" duration="130"/>
   <frame tileid="833" duration="130"/>
  </animation>
 </tile>
 <tile id="641">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="641" duration="130"/>
   <frame tileid="834" duration="130"/>
   <frame tileid="835" duration="130"/>
   <frame tileid="836" duration="130"/>
  </animation>
 </tile>
 <tile id="642">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="642" duration="130"/>
   <frame tileid="837" duration="130"/>
   <frame tileid="838" duration="130"/>
   <frame tileid="839" duration="130"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Meadow" type="corner" tile="14">
   <wangcolor name="Meadow" color="#86bb50" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="3" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="4" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="6" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="7" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="8" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="10" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="11" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="12" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="13" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="16" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="17" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Lane" type="corner" tile="46">
   <wangcolor name="Lane" color="#dfb474" tile="-1" probability="1"/>
   <wangtile tileid="32" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="33" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="34" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="35" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="36" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="37" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="38" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="39" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="40" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="41" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="42" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="43" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="44" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="45" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="46" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="48" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="49" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Sand" type="corner" tile="78">
   <wangcolor name="Sand" color="#f2d9a0" tile="-1" probability="1"/>
   <wangtile tileid="64" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="65" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="66" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="67" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="68" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="69" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="70" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="71" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="72" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="73" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="74" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="75" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="76" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="77" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="78" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="79" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="80" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="81" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Cobbles" type="corner" tile="110">
   <wangcolor name="Cobbles" color="#b5b0b4" tile="-1" probability="1"/>
   <wangtile tileid="96" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="97" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="98" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="99" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="100" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="101" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="102" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="103" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="104" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="105" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="106" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="107" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="108" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="109" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="110" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="111" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="112" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="113" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Soil" type="corner" tile="142">
   <wangcolor name="Soil" color="#99603d" tile="-1" probability="1"/>
   <wangtile tileid="128" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="129" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="130" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="131" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="132" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="133" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="134" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="135" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="136" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="137" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="138" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="139" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="140" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="141" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="142" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="143" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="144" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="145" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Pond" type="corner" tile="174">
   <wangcolor name="Pond" color="#3a83b0" tile="-1" probability="1"/>
   <wangtile tileid="160" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="161" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="162" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="163" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="164" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="165" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="166" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="167" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="168" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="169" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="170" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="171" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="172" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="173" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="174" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="175" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="176" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="177" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Surf" type="corner" tile="206">
   <wangcolor name="Surf" color="#5cb0cc" tile="-1" probability="1"/>
   <wangtile tileid="192" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="193" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="194" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="195" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="196" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="197" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="198" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="199" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="200" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="201" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="202" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="203" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="204" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="205" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="206" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="207" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="208" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="209" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Deep water" type="corner" tile="238">
   <wangcolor name="Deep water" color="#2f6896" tile="-1" probability="1"/>
   <wangtile tileid="224" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="225" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="226" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="227" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="228" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="229" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="230" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="231" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="232" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="233" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="234" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="235" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="236" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="237" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="238" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="239" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="240" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="241" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
