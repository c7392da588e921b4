<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<page>
<title>Gannet Rock Light</title>
<revision>
<timestamp>2024-03-01T10:00:00Z</timestamp>
<contributor><username>Isla</username></contributor>
<comment>Start the article</comment>
<text xml:space="preserve">'''Gannet Rock Light''' is a granite tower at the mouth of Tarn Sound.&lt;ref&gt;Harbour Board minutes, volume 4.&lt;/ref&gt;

== History ==
It was first lit in 1854 and automated in 1978.

== Optic ==
The lens shows two white flashes every 15 seconds.

== Access ==
Boats leave from [[Port Ellery]] on Saturdays.

== References ==
&lt;references /&gt;
[[Category:Active lights]]</text>
</revision>
<revision>
<timestamp>2024-03-02T10:00:00Z</timestamp>
<contributor><username>Tobias</username></contributor>
<comment>Correct the automation year</comment>
<text xml:space="preserve">'''Gannet Rock Light''' is a granite tower at the mouth of Tarn Sound.&lt;ref&gt;Harbour Board minutes, volume 4.&lt;/ref&gt;

== History ==
It was first lit in 1854 and automated in 1987.

== Optic ==
The lens shows two white flashes every 15 seconds.

== Access ==
Boats leave from [[Port Ellery]] on Saturdays.

== References ==
&lt;references /&gt;
[[Category:Active lights]]</text>
</revision>
</page>
<page>
<title>Gannet Point Light</title>
<revision>
<timestamp>2024-03-03T10:00:00Z</timestamp>
<contributor><username>Tobias</username></contributor>
<comment>New article</comment>
<text xml:space="preserve">'''Gannet Point Light''' is an iron tower, put out in 1964.
[[Category:Retired lights]]</text>
</revision>
</page>
<page>
<title>Cape Morrow Light</title>
<revision>
<timestamp>2024-03-04T10:00:00Z</timestamp>
<contributor><username>Isla</username></contributor>
<comment>New article</comment>
<text xml:space="preserve">'''Cape Morrow Light''' is a brick tower with a red band.
[[Category:Active lights]]</text>
</revision>
</page>
<page>
<title>Old Harbour Light</title>
<revision>
<timestamp>2024-03-05T10:00:00Z</timestamp>
<contributor><username>Isla</username></contributor>
<comment>New article</comment>
<text xml:space="preserve">'''Old Harbour Light''' stands on the pier at [[Port Ellery]] and houses the museum.
[[Category:Retired lights]]</text>
</revision>
</page>
<page>
<title>Selkie Head Light</title>
<revision>
<timestamp>2024-03-06T10:00:00Z</timestamp>
<contributor><username>Tobias</username></contributor>
<comment>New article</comment>
<text xml:space="preserve">'''Selkie Head Light''' is a granite tower with a diaphone.
[[Category:Active lights]]</text>
</revision>
</page>
<page>
<title>Port Ellery</title>
<revision>
<timestamp>2024-03-07T10:00:00Z</timestamp>
<contributor><username>Isla</username></contributor>
<comment>New article</comment>
<text xml:space="preserve">'''Port Ellery''' is a fishing town of 2,300 people.</text>
</revision>
</page>
<page>
<title>The Rock</title>
<revision>
<timestamp>2024-03-08T10:00:00Z</timestamp>
<contributor><username>Isla</username></contributor>
<comment>Local name</comment>
<text xml:space="preserve">#REDIRECT [[Gannet Rock Light]]</text>
</revision>
</page>
<page>
<title>Visitor rules</title>
<revision>
<timestamp>2024-03-09T10:00:00Z</timestamp>
<contributor><username>Warden</username></contributor>
<comment>Agreed rules</comment>
<text xml:space="preserve"># Children under 8 may not climb a tower.
# No more than 12 people on a gallery.
# Dogs stay on the boat.</text>
</revision>
</page>
<page>
<title>Keepers</title>
<revision>
<timestamp>2024-03-10T10:00:00Z</timestamp>
<contributor><username>Tobias</username></contributor>
<comment>From the pay books</comment>
<text xml:space="preserve">Principal keepers, from the pay books.
{| class="wikitable mw-collapsible mw-collapsed"
! Keeper !! Years of service
|-
| Magnus Orr || 31
|-
| Edith Crane || 18
|-
| Peter Orr || 7
|}</text>
</revision>
</page>
<page>
<title>List of lighthouses</title>
<revision>
<timestamp>2024-03-11T10:00:00Z</timestamp>
<contributor><username>Isla</username></contributor>
<comment>Add the table</comment>
<text xml:space="preserve">{| class="wikitable sortable"
! Name !! First lit !! Height (m) !! Range (nmi) !! Status
|-
| [[Cape Morrow Light]] || 1871 || 28 || 19 || Active
|-
| [[Gannet Rock Light]] || 1854 || 41 || 22 || Active
|-
| [[Gannet Point Light]] || 1902 || 17 || 12 || Retired
|-
| [[Old Harbour Light]] || 1811 || 9 || 6 || Retired
|-
| [[Selkie Head Light]] || 1888 || 35 || 24 || Active
|}</text>
</revision>
</page>
<page>
<title>Talk:Gannet Rock Light</title>
<revision>
<timestamp>2024-03-12T10:00:00Z</timestamp>
<contributor><username>Tobias</username></contributor>
<comment>Ask about the steps</comment>
<text xml:space="preserve">== Number of steps ==
I counted 163 steps. Can anyone confirm?</text>
</revision>
</page>
<page>
<title>Category:Active lights</title>
<revision>
<timestamp>2024-03-13T10:00:00Z</timestamp>
<contributor><username>Isla</username></contributor>
<comment>New category</comment>
<text xml:space="preserve">Lights still in service.</text>
</revision>
</page>
<page>
<title>Category:Retired lights</title>
<revision>
<timestamp>2024-03-14T10:00:00Z</timestamp>
<contributor><username>Isla</username></contributor>
<comment>New category</comment>
<text xml:space="preserve">Lights no longer in service.</text>
</revision>
</page>
</mediawiki>
