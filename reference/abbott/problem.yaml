name: Abbott's Revenge
uuid: aac58291-d1f0-4bc5-965b-d5bc008e5a92
source: ACM ICPC World Finals 2000
limits:
  memory: 256
  output: 8
validation: custom
