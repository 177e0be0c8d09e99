<?xml version="1.0" encoding="UTF-8"?>
<?xml-stylesheet type="text/xsl" href="earthdawncharacter.xsl"?>
<c:EDCHARACTER xmlns:c="http://earthdawn.com/character" xmlns="http://earthdawn.com/datatypes" name="Brenna Ashford" player="Jo" editorpath="/home/jo/editor" xsd-version="1.0">
  <c:APPEARANCE race="Human" age="31" eyes="grey"/>
  <c:ATTRIBUTE name="DEX" racevalue="10" generationvalue="5" lpincrease="1" currentvalue="16"/>
  <c:ATTRIBUTE name="STR" racevalue="10" generationvalue="4" currentvalue="14"/>
  <c:ATTRIBUTE name="TOU" racevalue="10" generationvalue="3" currentvalue="13"/>
  <c:ATTRIBUTE name="PER" racevalue="10" generationvalue="2" currentvalue="12"/>
  <c:ATTRIBUTE name="WIL" racevalue="10" currentvalue="10"/>
  <c:ATTRIBUTE name="CHA" racevalue="10" generationvalue="1"/>
  <c:DEFENSE physical="12" spell="7" social="9"/>
  <c:PROTECTION physicalarmor="5" mysticarmor="0" penalty="1">
    <ARMOR name="natural Armor" mysticarmor="0" virtual="yes"/>
    <ARMOR name="Boiled Coat" physicalarmor="5" penalty="1" weight="18.0"/>
    <SHIELD name="Spare Lid" physicalarmor="2" used="no"/>
  </c:PROTECTION>
  <c:HEALTH damage="6"><WOUNDS threshold="9" normal="1"/></c:HEALTH>
  <c:INITIATIVE step="6"/>
  <c:DISCIPLINE name="Warrior" circle="2">
    <DISZIPLINETALENT name="Melee Weapons" attribute="DEX" action="standard"><RANK rank="3" step="11"/></DISZIPLINETALENT>
    <DISZIPLINETALENT name="Avoid Blow" attribute="DEX" strain="1"><RANK rank="2" bonus="2" step="11"/></DISZIPLINETALENT>
    <DISZIPLINETALENT name="Karma Ritual" attribute="na" strain="na"><RANK rank="2" step="2"/></DISZIPLINETALENT>
    <OPTIONALTALENT name="Air Dance" attribute="DEX" isinitiative="yes" bonus="-1"><RANK rank="1" bonus="-1" step="7"/></OPTIONALTALENT>
    <OPTIONALTALENT name="Durability" limitation="9/7" attribute="na"><RANK rank="2" step="2"/></OPTIONALTALENT>
    <OPTIONALTALENT name="Kettle Song" attribute="CHA" strain="2"><RANK rank="1" step="6"/></OPTIONALTALENT>
  </c:DISCIPLINE>
  <c:SKILL name="Knowledge" limitation="Ferries" attribute="PER"><RANK rank="2" step="7"/></c:SKILL>
  <c:SKILL name="Climbing" attribute="DEX" default="yes"><RANK step="7"/></c:SKILL>
  <c:OPENSPELL name="Ember Flick" circle="1" threads="1" weavingdifficulty="6" castingdifficulty="TSD" effect="WIL + 3/Mystic"/>
  <c:LANGUAGE language="Dwarf" speak="skill" readwrite="skill"/>
  <c:WEAPON name="Old Faithful" damagestep="6" timesforged="1" kind="melee weapon" weight="4.0"/>
  <c:WEAPON name="Thorn" damagestep="5" virtual="yes"/>
  <c:BLOODCHARMITEM name="Red Bead" blooddamage="2" effect="Glows"/>
  <c:THREADITEM name="Thorn" weaventhreadrank="2" spelldefense="12">
    <THREADRANK effect="Wards" lpcost="100"><WEAPON name="Thorn" damagestep="4" kind="melee weapon"/><DEFENSE/><TALENT name="Avoid Blow"/></THREADRANK>
    <THREADRANK effect="Bites" lpcost="200"><WEAPON name="Thorn" damagestep="5" kind="melee weapon"/><DEFENSE bonus="2"/><TALENT name="Avoid Blow" bonus="2"/></THREADRANK>
    <THREADRANK effect="Wakes the sleeper" lpcost="300" keyknowledge="Its maker was Ysolde"/>
  </c:THREADITEM>
  <c:COINS gold="2" silver="35"/>
  <c:ITEM name="Rope" weight="2.5"/>
  <c:KARMA current="3" max="10"/>
  <c:EXPERIENCE totallegendpoints="2500" currentlegendpoints="400">
    <LEGENDPOINTS type="+" value="1500" comment="The ford" when="May"/>
    <LEGENDPOINTS type="+" value="1000" comment="The mill"/>
  </c:EXPERIENCE>
  <c:DEVOTION passion="Garlen" value="50"/>
  <c:PORTRAIT contenttype="image/gif">R0lGODlhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs=</c:PORTRAIT>
</c:EDCHARACTER>
