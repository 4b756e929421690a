<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- Images and scripts use some of these extensions too. The first bytes tell them apart. -->
  <mime-type type="text/x-life-rle">
    <comment>Life pattern (RLE)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="lifescope"/>
    <glob pattern="*.rle"/>
    <magic priority="40">
      <match type="string" offset="0" value="x = "><match type="string" offset="5:16" value=", y = "/></match>
      <match type="string" offset="0" value="#CXRLE"/>
    </magic>
  </mime-type>
  <mime-type type="text/x-life-macrocell">
    <comment>Life pattern (macrocell)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="lifescope"/>
    <glob pattern="*.mc"/>
    <magic><match type="string" offset="0" value="[M2]"/></magic>
  </mime-type>
  <mime-type type="text/x-life-plaintext">
    <comment>Life pattern (plaintext)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="lifescope"/>
    <glob pattern="*.cells"/>
  </mime-type>
  <mime-type type="text/x-life-cells">
    <comment>Life pattern (Life 1.0x or MCell)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="lifescope"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <glob pattern="*.mcl"/>
    <glob pattern="*.sss"/>
    <magic>
      <match type="string" offset="0" value="#Life 1.0"/>
      <match type="string" offset="0" value="#MCell"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-life-compressed">
    <comment>Life pattern (gzipped)</comment>
    <sub-class-of type="application/gzip"/>
    <icon name="lifescope"/>
    <glob pattern="*.rle.gz"/>
    <glob pattern="*.mc.gz"/>
  </mime-type>
</mime-info>
