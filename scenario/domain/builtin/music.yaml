version: 1
domain: music
policy: You are the assistant in Tunewell, a music app and record store.
style: {list: items, total: total, paging: offset, page_size: 10, errors: http}

entities:
  artist:
    id: {pattern: "ar_??##??#"}
    name: name
    count: 7
    fields:
      name: {type: text, values: [Tin Lantern Club, Velvet Ferry, Moth Parade, Juno Static, Low Tide Choir, Copper Foxes, Neon Orchard, Sleepy Cartel]}
      genre: {values: [jazz, folk, electronic, rock], adjective: true, ask: ["what kind of music is {}"]}
      monthly_listeners: {min: 12000, max: 900000, step: 100, called: number of monthly listeners, most: most popular, least: least popular, ask: ["how many monthly listeners does {} have"]}
      following: {type: boolean, adjective: true, words: {"true": followed, "false": unfollowed}, quiet: true}
  album:
    id: {pattern: "al_??##??#"}
    name: title
    count: 18
    twins: 1
    fields:
      title: {pattern: "{Midnight|Borrowed|Northern|Plastic|Quiet|Electric} {Weather|Gardens|Postcards|Highways|Rooms}"}
      artist_id: {ref: artist, phrase: "by {}", ask: ["who is {} by", "who made {}"]}
      year: {min: 2004, max: 2024, called: release year, phrase: "from {}", least: oldest, most: [newest, latest], ask: ["what year did {} come out"]}
      minutes: {min: 28, max: 74, called: running time, unit: minutes, sums: true, least: shortest, most: longest, ask: ["how long is {}"]}
      vinyl_price: {type: money, min: 18, max: 44, least: cheapest, most: most expensive, ask: ["how much is {} on vinyl"]}
  playlist:
    mine: true
    id: {pattern: "pl_??##??#"}
    name: name
    known_as: ["my {} playlist", "the {} playlist"]
    count: 6
    fields:
      name: {type: text, values: [Road Trip, Deep Focus, Sunday Morning, Leg Day, Dinner Party, Rainy Days, Wind Down], phrase: "called {}", change: ["rename {} to {value}"]}
      visibility: {values: [public, private], adjective: true, phrase: "set to {}", change: ["make {} {value}"]}
      track_count: {min: 8, max: 140, called: number of songs, sums: true, least: shortest, most: longest, ask: ["how many songs are on {}"]}
      collaborative: {type: boolean, values: [false, false, true], adjective: true, words: {"true": collaborative, "false": non-collaborative}}
  vinyl_order:
    called: [vinyl order, record order]
    mine: true
    id: {pattern: "vo_######"}
    count: 5
    fields:
      album_id: {ref: album, unique: true, phrase: "for {}", ask: ["which album is {} for"]}
      copies: {type: integer, values: [1, 1, 2, 3], called: number of copies, unit: copies, phrase: "for {}", ask: ["how many copies are in {}"]}
      total: {type: money, from: $copies * $album_id.vinyl_price, sums: true, most: most expensive, ask: ["how much was {}"]}
      status: {values: [processing, processing, shipped], adjective: true, words: {processing: unshipped}}

tools:
  search_artists: {search: artist, description: Get catalog information about artists., params: {q: name, genre: }}
  follow_artist: {action: artist, description: Add an artist to those the current user follows., say: ["follow {}"], needs: {following: false}, refusal: Already following., set: {following: true}}
  unfollow_artist: {action: artist, description: Stop following an artist., say: ["unfollow {}", "stop following {}"], needs: {following: true}, refusal: Not following this artist., set: {following: false}}
  search_albums: {search: album, description: Get albums that match a keyword or filter. Results are simplified album objects., params: {q: title, artist_id: , year_from: {field: year, match: min}}, show: [title, artist_id, year]}
  get_album: {get: album, description: "Get the full album object, with running time and vinyl price.", expand: artist_id}
  get_my_playlists: {search: playlist, description: Get the current user's playlists., params: [name, visibility]}
  create_playlist:
    create: playlist
    description: Create an empty playlist.
    say: ["make a new playlist", "start a playlist"]
    params: {name: {values: [Beach Day, Late Shift, Campfire, Commute, Cooking]}, visibility: {default: private}}
    set: {track_count: 0, collaborative: false}
  change_playlist_details: {update: playlist, description: Change a playlist's name or visibility., params: {name: {values: [Old Favorites, On Repeat, Weekend Mix, Background]}, visibility: }}
  delete_playlist: {delete: playlist, description: Delete a playlist for good., say: ["delete {}", "get rid of {}"]}
  get_vinyl_orders: {search: vinyl_order, description: Get the current user's vinyl orders., params: [status, album_id]}
  order_vinyl: {create: vinyl_order, description: "Buy an album on vinyl, with the saved card and address.", say: ["order {album_id} on vinyl", "buy {album_id} on vinyl"], params: {album_id: , copies: {default: 1, values: [2, 3, 4]}}, set: {status: processing}}
  cancel_vinyl_order: {delete: vinyl_order, description: Cancel an order that has not shipped., say: ["cancel {}"], needs: {status: processing}, refusal: The order has shipped.}
  get_next_concert:
    lookup: next concert
    description: Get an artist's next tour date.
    params: {artist_id: {ref: artist, phrase: "by {}"}}
    returns:
      city: {draw: city, ask: ["where is {artist_id} playing next"]}
      date: {type: date, min: 5, max: 90, ask: ["when is {artist_id} playing next"]}

rules:
  - {confirm: [order_vinyl, delete_playlist], text: Say what you are about to do and get a yes before you order a record or delete a playlist.}
  - {never: delete_playlist, when: {collaborative: true}, text: "Never delete a collaborative playlist, since other people use it."}
  - {after: order_vinyl, tell: total, text: "After an order, give its total."}

knowledge:
  what's the difference between an EP and an LP: An EP has only a few tracks, and an LP is a full album.
  what does lossless audio mean: The file is compressed without losing any of the recording.
  what does BPM stand for: It stands for beats per minute.
  how should I store vinyl records: Keep them upright in their sleeves, away from heat and sunlight.
