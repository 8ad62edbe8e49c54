# The places that an API may be confined to. A key is a regular expression for a country in a
# description. Its cities follow, each with its latitude and longitude.
'United States|U\.S\.|USA?': {Chicago: [41.86, -87.71], Denver: [39.74, -104.99], Los Angeles: [34.05, -118.24], New York: [40.73, -73.92], Boston: [42.33, -71.11], Atlanta: [33.75, -84.39], Dallas: [32.78, -96.80], Seattle: [47.66, -122.33]}
'United Kingdom|UK|Britain|British|England': {London: [51.51, -0.13], Manchester: [53.48, -2.24], Leeds: [53.80, -1.55], Bristol: [51.45, -2.59], Glasgow: [55.86, -4.25]}
'Canada|Canadian': {Ottawa: [45.38, -75.70], Toronto: [43.70, -79.40], Vancouver: [49.24, -123.10], Calgary: [51.05, -114.07], Winnipeg: [49.90, -97.14]}
'Australian?': {Sydney: [-33.89, 151.16], Melbourne: [-37.80, 144.98], Brisbane: [-27.47, 153.03], Perth: [-31.93, 115.87], Adelaide: [-34.93, 138.60]}
'New Zealand': {Auckland: [-36.89, 174.76], Wellington: [-41.29, 174.76], Christchurch: [-43.53, 172.64], Dunedin: [-45.87, 170.49]}
'Ireland|Irish': {Dublin: [53.35, -6.28], Cork: [51.90, -8.47], Galway: [53.29, -9.05], Limerick: [52.66, -8.63]}
'France|French': {Paris: [48.86, 2.35], Lyon: [45.76, 4.84], Toulouse: [43.60, 1.44], Nantes: [47.22, -1.55], Lille: [50.63, 3.06]}
'Germany?': {Berlin: [52.52, 13.41], Hamburg: [53.56, 10.00], Stuttgart: [48.78, 9.18], Leipzig: [51.34, 12.37], Dresden: [51.05, 13.74]}
'Spain|Spanish': {Madrid: [40.42, -3.70], Barcelona: [41.41, 2.15], Valencia: [39.47, -0.39], Bilbao: [43.26, -2.93], Zaragoza: [41.65, -0.89]}
'Portugal|Portuguese': {Lisbon: [38.74, -9.16], Porto: [41.16, -8.62], Braga: [41.55, -8.42], Coimbra: [40.21, -8.43]}
'Italy|Italian': {Rome: [41.90, 12.50], Milan: [45.46, 9.19], Bologna: [44.49, 11.34], Verona: [45.44, 10.99]}
'Netherlands|Dutch': {Amsterdam: [52.35, 4.88], Rotterdam: [51.93, 4.48], Utrecht: [52.09, 5.12], Eindhoven: [51.44, 5.47], Groningen: [53.22, 6.57]}
'Belgium|Belgian': {Brussels: [50.85, 4.35], Antwerp: [51.21, 4.42], Ghent: [51.05, 3.72], Leuven: [50.88, 4.70]}
'Switzerland|Swiss': {Bern: [46.95, 7.45], Zurich: [47.39, 8.53], Basel: [47.55, 7.59], Lausanne: [46.54, 6.63], Geneva: [46.20, 6.13]}
'Austrian?': {Vienna: [48.21, 16.37], Graz: [47.07, 15.44], Linz: [48.30, 14.29], Salzburg: [47.81, 13.05]}
'Denmark|Danish': {Copenhagen: [55.68, 12.53], Aarhus: [56.16, 10.17], Odense: [55.40, 10.39], Aalborg: [57.03, 9.92]}
'Sweden|Swedish': {Stockholm: [59.33, 18.05], Uppsala: [59.86, 17.64], Gothenburg: [57.71, 11.97], Lund: [55.70, 13.19]}
'Norway|Norwegian': {Oslo: [59.94, 10.76], Bergen: [60.37, 5.34], Trondheim: [63.41, 10.40], Stavanger: [58.95, 5.71]}
'Finland|Finnish': {Helsinki: [60.21, 24.94], Tampere: [61.49, 23.79], Turku: [60.45, 22.27], Oulu: [65.01, 25.50]}
'Estonian?': {Tallinn: [59.41, 24.72], Tartu: [58.38, 26.72], Narva: [59.38, 28.16], Viljandi: [58.36, 25.59]}
'Poland|Polish': {Warsaw: [52.23, 21.01], Lublin: [51.25, 22.57], Katowice: [50.26, 19.02], Szczecin: [53.43, 14.55]}
'Czech|Czechia': {Prague: [50.08, 14.44], Brno: [49.20, 16.61], Ostrava: [49.82, 18.26], Olomouc: [49.59, 17.25]}
'Hungary|Hungarian': {Budapest: [47.50, 19.06], Debrecen: [47.53, 21.63], Szeged: [46.25, 20.15], Miskolc: [48.10, 20.78]}
'Greece|Greek': {Athens: [37.99, 23.73], Thessaloniki: [40.66, 22.95], Larissa: [39.64, 22.42], Patras: [38.23, 21.76]}
'Turkey|Turkish': {Ankara: [39.93, 32.86], Istanbul: [41.05, 28.92], Bursa: [40.20, 29.06], Konya: [37.87, 32.49]}
'Brazil|Brazilian': {Curitiba: [-25.43, -49.27], Recife: [-8.05, -34.92], Belo Horizonte: [-19.92, -43.94], Manaus: [-3.08, -60.01]}
'Mexico|Mexican': {Guadalajara: [20.67, -103.35], Monterrey: [25.69, -100.32], Puebla: [19.04, -98.21], Tijuana: [32.49, -116.98]}
'Indian?': {Delhi: [28.63, 77.21], Mumbai: [19.10, 72.88], Chennai: [13.06, 80.23], Pune: [18.52, 73.86], Jaipur: [26.91, 75.79]}
'China': {Beijing: [39.90, 116.41], Shanghai: [31.22, 121.46], Chengdu: [30.66, 104.07], Wuhan: [30.59, 114.28]}
'Japan': {Tokyo: [35.69, 139.71], Osaka: [34.69, 135.51], Kyoto: [35.01, 135.76], Sapporo: [43.06, 141.35]}
'Korean?': {Seoul: [37.56, 126.98], Busan: [35.18, 129.06], Daegu: [35.87, 128.60], Daejeon: [36.35, 127.38]}
'Singapore': {Singapore: [1.35, 103.83], Jurong: [1.34, 103.72], Tampines: [1.35, 103.94], Woodlands: [1.42, 103.79]}
'Indonesian?': {Jakarta: [-6.21, 106.85], Surabaya: [-7.27, 112.74], Bandung: [-6.92, 107.61], Medan: [3.59, 98.67]}
'Nigerian?': {Lagos: [6.56, 3.34], Abuja: [9.06, 7.47], Kano: [12.00, 8.52], Ibadan: [7.38, 3.90]}
'Kenyan?': {Nairobi: [-1.29, 36.82], Mombasa: [-4.03, 39.66], Kisumu: [-0.08, 34.78], Nakuru: [-0.29, 36.07]}
'Rwandan?': {Kigali: [-1.95, 30.09], Huye: [-2.60, 29.74], Musanze: [-1.50, 29.63], Rubavu: [-1.67, 29.29]}
'South African?': {Johannesburg: [-26.20, 28.05], Cape Town: [-33.96, 18.51], Durban: [-29.85, 30.98], Pretoria: [-25.75, 28.19]}
