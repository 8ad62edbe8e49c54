# Believable values, by a field's name. A key is a regular expression for the last words of
# "OWNER NAME", in lower case and the singular, and the first that fits is used. A value is
# a field of the domain format.
texts:
  "(email|e mail)( address)?|send to|reply to|cc|bcc|email (to|from|sender|recipient)": {draw: email}
  "(phone|telephone|mobile|fax)( number)?": {draw: phone}
  "(image|photo|avatar|picture|thumbnail|icon|logo)( url)?": {pattern: "https://cdn.example.com/img/#####.jpg"}
  "(short|shortened) ?(url|link)": {pattern: "https://s.example.com/??###"}
  "url|uri|link|href|website|homepage|endpoint|webhook": {draw: url}
  "ip|ip address|ipv4": {pattern: "{192.0.2|198.51.100|203.0.113}.##"}
  "(domain|host)( name)?|hostname|site": {pattern: "{mail|news|shop|app|docs|team}.{acme|birch|cobalt|harbor|juniper|onyx}.example"}
  "first name|firstname|given name": {draw: first_name}
  "last name|lastname|surname|family name": {draw: last_name}
  "username|user name|login|handle|screen name|assignee|owner|user": {draw: username}
  "password|passphrase|secret": {pattern: "{maple|quartz|tundra|falcon}-??-####", quiet: true}
  "api key|apikey|token|access key|signature": {pattern: "k??######??####", quiet: true}
  "sha ?256": {pattern: "a######b######c######d######e######f######a######b######c#######"}
  "hash|sha\\d*|md5|checksum|etag|fingerprint": {pattern: "{a|c|e}####{b|d|f}####{a|b|c}####{d|e|f}####", quiet: true}
  "(pet|dog|cat|animal) name": {values: [Biscuit, Luna, Milo, Pepper, Rocky, Nala, Ziggy, Olive, Bruno, Mochi, Hazel, Otis, Cleo, Rusty, Willow, Toby, Poppy, Gizmo, Sadie, Juno, Waffles, Kiki, Bandit, Maple]}
  "(pet|animal) ?(type|category)( name)?": {values: [dog, cat, rabbit, hamster, parrot, lizard, turtle, ferret, snake, goldfish, horse, gecko, canary, pony, gerbil, frog]}
  "specialty( name)?|specialization": {values: [radiology, surgery, dentistry, cardiology, dermatology, oncology, neurology, nutrition, orthopedics, ophthalmology, anesthesia, pathology, urology, immunology, pharmacology, toxicology]}
  "(age|gender|nationality|distribution) name": {draw: first_name}
  "(recipe|dish|meal|burger|taco) name": {pattern: "{Smoky|Crispy|Spicy|Garden|Sunday|Street} {Bean|Chicken|Mushroom|Fish} Special"}
  "(person|customer|client|member|employee|contact|patient|student|teacher|doctor|author|artist|player|actor|driver|guest|recipient|sender|owner|vet|buyer|seller|cardholder|attendee|passenger|traveler|candidate|full|contributor) name|author|artist|player|actor|director|creator|created by|recipient|sender|person|customer": {draw: person}
  "(company|organization|organisation|org|business|vendor|supplier|brand|merchant|manufacturer|publisher|employer|provider|store|carrier)( name)?": {draw: company}
  "(event|show|exhibition|workshop|meeting|concert|session) (name|title)": {pattern: "{Spring|Midnight|Family|Coastal|Winter|Ancient|Urban} {Jazz|Fossil|Pottery|Science|Film|Poetry} {Night|Workshop|Tour}"}
  "(book|movie|film|song|track|album|poem|episode|game|video|playlist|podcast) (name|title)|song|album|track|movie": {pattern: "{Silent|Golden|Broken|Distant|Paper|Electric|Hollow} {Harbor|Summer|Lanterns|Rivers|Orchard|Skyline|Mirrors}"}
  "(issue|ticket|task|todo|bug|incident|request|story) (name|title|subject|summary)": {pattern: "{Fix|Review|Update|Test|Document|Redesign} {login page|billing export|search filters|mobile layout|onboarding flow|weekly report|password reset}"}
  "(product|item|food|good) name|product|item": {pattern: "{Classic|Compact|Deluxe|Travel|Organic|Studio} {Kettle|Backpack|Lamp|Notebook|Blanket|Speaker|Mug}"}
  "(template|campaign|broadcast|automation|newsletter|audience|segment|topic|list|workflow) (name|title)|subject|headline": {pattern: "{Spring|Weekly|Holiday|Partner|Customer|Beta|Annual} {Welcome|Digest|Offers|Survey|Updates|Launch|Reminders}"}
  "(article|post|page|changelog|guide|document|note|report|dataset|form) (name|title)": {pattern: "{Quarterly|Regional|Annual|Draft|Internal|Public} {Budget|Hiring|Energy|Transport|Housing|Safety} {Review|Plan|Survey}"}
  "(repo|repository|project|app|application|service|database|instance|cluster|bucket|channel|namespace|pod|deployment|server|queue|collection|table|key|branch|workspace|environment)( name)?|slug|alias": {pattern: "{billing|search|mobile|payments|reports|catalog|support|growth}-{core|staging|prod|tools|beta|west}"}
  "age (group|range)": {values: [18-24, 25-34, 35-49, 50-64]}
  "binary( value| number)?": {values: ["1011", "110010", "1000111", "11110000"]}
  "(team|club|clan|group)( name)?": {pattern: "{Harbor|Summit|Northern|Canyon|Lakeside|Valley} {Falcons|Rangers|Wolves|Comets|Otters}"}
  "file( ?name| ?path)?|path|attachment": {pattern: "{budget|contract|minutes|roadmap|invoice|summary}-##.{pdf|txt|csv}"}
  "(content|mime|media) type": {values: [application/pdf, image/png, text/csv, text/plain]}
  "country (code|iso)|iso code|nationality": {values: [US, GB, DE, FR, JP, BR, CA, AU, IN, MX], kind: country code}
  "country( name)?": {draw: country}
  "city state": {values: ["Austin, TX", "Denver, CO", "Columbus, OH", "Portland, OR", "Atlanta, GA", "Phoenix, AZ"]}
  "(state|province)( name)? address|address state|state name|province|county": {values: [California, Texas, Oregon, Ohio, Georgia, Colorado, Arizona, Vermont]}
  "zip( ?code)?|postal( code)?|post ?code": {pattern: "#####"}
  "wallet( address)?": {pattern: "1??##??###??##??###"}
  "(subnet|network) mask|netmask": {values: [255.255.255.0, 255.255.0.0, 255.255.255.128, 255.255.255.192, 255.255.252.0]}
  "(street|road)( name)?|address( ?(line)? ?\\d)?|line ?\\d": {draw: address}
  "airport( code)?|iata( code)?": {values: [JFK, LAX, ORD, SEA, LHR, CDG, AMS, FRA, NRT, SYD], kind: airport}
  "icao( code)?": {values: [KJFK, KLAX, KORD, KSEA, EGLL, LFPG, EHAM, EDDF]}
  "(station|stop)( name)?": {values: [Central Station, Union Square, Harbor Road, North Gate, Riverside, Airport Terminal, Market Street, University], kind: station}
  "(event|show|meeting) location|venue|room": {values: [Main Hall, East Wing, Garden Court, Lecture Theatre, Rooftop Terrace, Studio B], phrase: "in {}"}
  "(city|town|location|place|destination|origin|departure|arrival|area|district|region)( name)?|(start|end) point": {draw: city}
  # places.go moves coordinates to where the API works.
  "coordinate|lat ?(lng|lon|long)": {values: ["41.86,-87.71"], kind: coordinates}
  "bbox|bounding box": {values: ["-87.8,41.8,-87.7,41.9"], kind: bounding box}
  "(currency |trading )?pair": {values: [BTC/USD, ETH/USD, ETH/BTC, SOL/USD, BTC/EUR, LTC/USD]}
  "coin|crypto(currency)?( symbol| code)?|asset( base| quote)?": {values: [BTC, ETH, SOL, LTC, XRP, ADA]}
  "currency( code)?|convert to": {values: [USD, EUR, GBP, JPY, CAD, AUD, CHF, SEK], kind: currency}
  "symbol|ticker|stock( code)?": {values: [AAPL, MSFT, NVDA, AMZN, TSLA, GOOG, IBM, KO], kind: symbol}
  "language code|lang|locale": {values: [en, fr, de, es, ja, it, pt, ko], kind: language code}
  "language": {values: [English, French, German, Spanish, Japanese, Italian, Portuguese, Korean], kind: language}
  "time ?zone|tz": {values: [Europe/Berlin, America/New_York, Asia/Tokyo, Europe/London, America/Chicago, Australia/Sydney]}
  "colou?r ?\\d?( code)?|hex": {values: ["#1E90FF", "#FF6347", "#2E8B57", "#FFD700", "#8A2BE2", "#708090"]}
  "(flight|train|route|bus)( number| no)?": {pattern: "??###"}
  "exchange( name)?": {values: [Binance, Coinbase, Kraken, Bitstamp, Gemini]}
  "(news )?source name|news source": {values: [Reuters, BBC, CNN, Bloomberg, NPR]}
  "holiday( name)?": {values: [Christmas Day, Easter Monday, Labour Day, Good Friday]}
  "party( name)?": {values: [Democratic, Republican, Green, Libertarian]}
  "(economic |macroeconomic )indicator": {values: [GDP, inflation, unemployment, exports, imports]}
  "char(acter)? ?set": {values: [abcdef123456, ABCDEFGH, "0123456789", xyz789]}
  "barcode|upc|ean": {pattern: "############"}
  "version": {pattern: "{1|2|3}.#.#"}
  "word|term|lemma": {values: [resilient, harvest, gentle, voyage, curious, fragile, wander, bright, humble, thrive, ancient, swift], kind: word}
  "sql( query)?|statement": {values: [SELECT name FROM users, SELECT count(*) FROM orders, SELECT title FROM books LIMIT 5]}
  "source code|snippet|script": {values: ["print(1 + 2)", "print(len('abc'))", "print(max(4, 9))"]}
  "query|q|keyword|search( term| text| string)?|topic|theme|interest": {values: [renewable energy, public transport, street food, jazz, marathon training, housing, coral reefs, chess, gardening, space travel]}
  "ingredient|food|dish|recipe": {values: [tomato, chicken, lentils, spinach, salmon, rice, mushrooms, tofu]}
  "(fish|species)( name)?": {values: [Atlantic cod, red snapper, bluefin tuna, rainbow trout, halibut, swordfish]}
  "tag( name)?|label( name)?": {values: [urgent, featured, seasonal, internal, popular, trial, premium, legacy, starter, local, imported, rare, classic, budget, limited, basic]}
  "genre": {values: [comedy, drama, fantasy, mystery, documentary, romance]}
  "category( name)?|department|industry|sector": {values: [health, education, finance, travel, technology, sports, housing, retail, energy, culture, science, media, legal, farming, security, design]}
  "status|state": {values: [active, active, pending, closed], adjective: true}
  "priority|severity|level|risk": {values: [low, medium, high]}
  "role( name)?|permission": {values: [admin, editor, viewer, member]}
  "gender|sex": {values: [female, male]}
  "payment method": {values: [credit card, bank transfer, cash, voucher]}
  "action|operation": {values: [add, update, remove]}
  "format": {values: [JSON, CSV, XML]}
  "interval|period|frequency|granularity|timeframe": {values: [daily, weekly, monthly]}
  "platform|device": {values: [web, iOS, Android, desktop]}
  "weather|condition|forecast": {values: [sunny, cloudy, light rain, windy, foggy, thunderstorms]}
  "type|kind|mode|tier|plan|class|style|method": {values: [standard, basic, premium, custom]}
  "reason": {type: prose, values: [No longer needed, Entered by mistake, Plans have changed, It is a duplicate]}
  "visit description": {type: prose, values: [Annual checkup, Rabies shot, Dental cleaning, Sore paw, Skin rash, Follow-up after surgery]}
  "(event|show|workshop) description": {type: prose, values: [A hands-on session for all ages, A guided tour behind the scenes, An evening of talks and music, Meet the curators and ask them anything]}
  "html( content| body)?": {type: prose, values: [<p>Welcome aboard</p>, <p>Your order has shipped</p>, <h1>Spring sale</h1>, <p>See you on Friday</p>]}
  "message|text|content|body|caption|tweet|sentence|input( string)?|data": {type: prose, values: [Thanks for your patience, The new schedule starts next week, We are moving to the third floor, The draft is ready for review, Good morning from the coast, Lunch is on me this time]}
  "question|prompt": {type: prose, values: [How do I reset my password, Where can I find my invoices, Which plans include support]}
  "quote": {type: prose, values: [Small steps add up, Measure before you tune, Plain words travel far, A good name saves a comment]}
  "instruction|step": {type: prose, values: [Mix well and let it rest, Start with the largest part, Check it twice before the end]}
  "description|summary|bio|detail|purpose": {type: prose, values: [For the autumn launch, Kept for the support team, A first version to try out, Used by the regional offices, Replaces the old one]}
  "note|comment|remark|memo|feedback|definition|explanation|information": {type: prose, draw: sentence}
  "id|uuid|guid|sid|gid|identifier|code|number|no|reference|sku|isbn": {pattern: "??#####"}
numbers:
  "lat|latitude": {min: 25, max: 60, step: 0.001, kind: latitude}
  "lon|lng|long|longitude": {min: -120, max: 30, step: 0.001, kind: longitude}
  "price|cost|fee|fare|rent": {type: money, min: 5, max: 120, least: cheapest, most: most expensive}
  "amount|total|subtotal|balance|budget|revenue|payment|spend": {type: money, min: 20, max: 900, sums: true}
  "salary|income": {type: money, min: 30000, max: 120000, step: 500}
  "year": {min: 2005, max: 2024}
  "month": {min: 1, max: 12}
  "age": {min: 18, max: 75, least: youngest, most: oldest}
  "temperature|temp": {min: 2, max: 34}
  "rating|star": {min: 1, max: 5, step: 0.1}
  "percent|percentage|humidity|probability|score|progress|discount": {min: 5, max: 95}
  "rate|ratio": {min: 0.5, max: 9, step: 0.01}
  "quantity|qty|seat|guest|people|night|leverage|season|level|priority|rank|position": {min: 1, max: 8}
  "day|hour|week|duration|limit|zoom": {min: 2, max: 14}
  "width|height": {min: 200, max: 1600, step: 50}
  "radius|distance": {min: 5, max: 500, step: 5}
  "population|view|follower|download|volume": {min: 1200, max: 90000}
  "port": {min: 3000, max: 9000}
  "status code|http code|(response|http) status": {values: [200, 201, 301, 400, 403, 404, 500, 503]}
  "timestamp|created|updated|at|date|time|since|until": {min: 1700000000, max: 1735000000, step: 3600, quiet: true}
  "id|gid|number|code|no": {min: 1001, max: 99999}
  "count|length|size": {min: 3, max: 40}
# What a function with no result schema returns, by the last words of what it is asked for, or by its verb.
# An agent must pass on one of the values, unless all are prose.
results:
  "(aqi|pollution|air quality)( \\w+)?": {aqi: {min: 12, max: 180}, main_pollutant: {values: [PM2.5, PM10, ozone, NO2]}}
  "weather( condition)?|forecast|temperature|climate( pattern)?": {conditions: {values: [sunny, cloudy, rainy, windy, foggy]}, temperature_c: {min: 2, max: 34}, humidity_percent: {min: 40, max: 95}}
  "rate": {rate: {min: 0.5, max: 9, step: 0.01}}
  "price|ticker|fare|cost|fee|market|stock( quote)?": {price: {type: money, min: 12, max: 900, step: 0.01}}
  "balance": {balance: {type: money, min: 40, max: 9000, step: 0.01}}
  "geocode|coordinate|geocoding": {latitude: {min: 25, max: 60, step: 0.001, kind: latitude}, longitude: {min: -120, max: 30, step: 0.001, kind: longitude}}
  "direction|route|trip|distance|journey": {distance_km: {min: 4, max: 30}, duration_minutes: {min: 31, max: 59}}
  "schedule|timetable|arrival|departure": {next_departure: {type: time, min: 6, max: 22, step: 5}, platform: {pattern: "?#"}}
  "delay|traffic|congestion|disruption": {delay_minutes: {min: 3, max: 55}, severity: {values: [light, moderate, heavy]}}
  "status|tracking|shipment": {status: {values: [active, pending, completed, in progress]}, last_update: {type: date, min: -6, max: -1}}
  "alert|warning": {alert: {values: [gale warning, flood watch, fog advisory, heat advisory]}, until: {type: time, min: 6, max: 22}}
  "sunrise|sunset": {sunrise: {type: time, min: 5, max: 8, step: 1}, sunset: {type: time, min: 17, max: 21, step: 1}}
  "sentiment": {sentiment: {values: [positive, neutral]}, confidence_percent: {min: 70, max: 99}}
  "emission": {co2_grams: {min: 2, max: 9, step: 0.01}}
  "case": {cases: {min: 1200, max: 90000}, deaths: {min: 12, max: 900}}
  "statistic|stat|metric|analytic|vote|indicator|count": {total: {min: 1200, max: 90000}, change_percent: {min: 2, max: 9, step: 0.1}}
  "rating|review": {average_rating: {min: 3.1, max: 4.9, step: 0.1}, reviews: {min: 12, max: 900}}
  "parking": {free_spaces: {min: 12, max: 240}, hourly_price: {type: money, min: 2, max: 6, step: 0.5}}
  "forex": {rate: {min: 0.5, max: 9, step: 0.01}}
  "lyric": {lyrics_link: {pattern: "https://example.com/lyrics/#####"}}
  "echo": {received: {type: boolean, values: [true]}}
  "availability": {available: {min: 12, max: 240}}
  "shorten|short (url|link)": {short_url: {pattern: "https://s.example.com/??###"}}
  "validate|verify|validation|safety": {verdict: {values: [valid, valid, invalid]}, confidence_percent: {min: 70, max: 99}}
  "age": {age: {min: 18, max: 75}}
  "population": {population: {min: 120000, max: 900000}}
  "quote|advice": {text: {type: prose, values: [Small steps add up, Measure before you tune, Plain words travel far, A good name saves a comment]}}
  "password|string|hash|uuid|token": {value: {pattern: "??##??##??##"}}
