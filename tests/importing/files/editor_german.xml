<?xml version="1.0" encoding="UTF-8"?>
<EDCHARACTER xmlns="http://earthdawn.com/character" name="Jörg Grünspan" lang="de" rulesetversion="ED4" xsd-version="1.1">
  <APPEARANCE race="Mensch"/>
  <ATTRIBUTE name="DEX" currentvalue="12"/><ATTRIBUTE name="STR" currentvalue="9"/><ATTRIBUTE name="TOU" currentvalue="12"/>
  <ATTRIBUTE name="PER" currentvalue="18"/><ATTRIBUTE name="WIL" currentvalue="15"/><ATTRIBUTE name="CHA" currentvalue="11"/>
  <DEFENSE physical="7" spell="10" social="7"/>
  <HEALTH><UNCONSCIOUSNESS value="27"/><DEATH value="33"/></HEALTH>
  <DISCIPLINE name="Geisterbeschwörer" circle="1">
    <DISZIPLINETALENT name="Spruchzauberei" attribute="PER"><RANK rank="3" step="10"/></DISZIPLINETALENT>
    <DISZIPLINETALENT name="Fadenweben" attribute="PER"><LIMITATION>Geister</LIMITATION><RANK rank="2" step="9"/></DISZIPLINETALENT>
    <FREETALENT name="Standardmatrix" attribute="na"><RANK rank="1" step="1"/></FREETALENT>
    <FREETALENT name="Standardmatrix" attribute="na"><RANK rank="1" step="1"/></FREETALENT>
    <SPELL name="Aura Lesen" circle="1"/>
  </DISCIPLINE>
</EDCHARACTER>
