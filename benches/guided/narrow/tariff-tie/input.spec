daily monthly fee

100 <= daily <= 10^6
100 <= monthly, fee <= 10^7
