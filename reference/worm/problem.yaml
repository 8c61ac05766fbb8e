name: The Worm Turns
uuid: c1ff957a-67fd-41ef-b9dd-63ab21dc433b
source: ACM ICPC East Central North America Regional Contest 2001, practice round
limits:
  memory: 256
  output: 8
validation: custom
