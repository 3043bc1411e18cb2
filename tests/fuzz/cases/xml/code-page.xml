<?xml version="1.0" encoding="windows-1252"?>
<!DOCTYPE map SYSTEM "map.dtd">
<map a="café &amp; &#233;"><!-- c --><b>text<![CDATA[<]]></b><c/></map>
