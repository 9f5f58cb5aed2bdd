-- One chat command, /mcfill VERB WORDS, with its answers as JSON in the log.
-- Positions are the eye's, and angles are in degrees.

local NOON = 0.5
local HOVER = 3 -- nodes from the top of the land to the eye
local CLEARING = 3 -- the eye is above everything within this many nodes
local SEARCH_STEP, SEARCH_RINGS = 48, 20
local AROUND = 24 -- a site's biome reaches this far on every side
local LOWLAND = 10 -- a height at which most biomes of the surface occur
local BLOCK = 16 -- nodes along a map block's side
local MOST_BLOCKS_AWAY, BLOCKS_DOWN, BLOCKS_UP = 8, 2, 3
local HUD = {"hotbar", "healthbar", "breathbar", "crosshair", "wielditem", "minimap"}

local verbs = {}
local spectators = {} -- by player name: how things stood before

local function eye_offset(player)
	return vector.new(0, player:get_properties().eye_height, 0)
end

local function biome_at(position)
	local data = minetest.get_biome_data(position)
	return data and minetest.get_biome_name(data.biome)
end

-- Both of these work on land that has not been generated. There is no level over water or on peaks.
local function biome_of_land(x, z)
	local y = minetest.get_spawn_level(x, z)
	return y and biome_at(vector.new(x, y, z))
end

local function is_well_inside(biome, x, z)
	local definition = minetest.registered_biomes[biome]
	local y = math.min(math.max(LOWLAND, definition.y_min or LOWLAND), definition.y_max or math.huge)
	if biome_at(vector.new(x, y, z)) ~= biome then -- far quicker than finding the land's level
		return false
	end
	for _, step in ipairs({{0, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) do
		if biome_of_land(x + step[1] * AROUND, z + step[2] * AROUND) ~= biome then
			return false
		end
	end
	return true
end

local function top_of_land(x, z, low, high)
	for y = high, low, -1 do
		local corner = vector.new(x - CLEARING, y, z - CLEARING)
		local air = minetest.find_nodes_in_area(corner, vector.offset(corner, 2 * CLEARING, 0, 2 * CLEARING), "air")
		if #air < (2 * CLEARING + 1) ^ 2 then
			return y
		end
	end
	return low
end

function verbs.hello(player, answer)
	local eye, biomes = vector.add(player:get_pos(), eye_offset(player)), {}
	for name in pairs(minetest.registered_biomes) do
		table.insert(biomes, name)
	end
	answer({
		seed = minetest.get_mapgen_setting("seed"),
		biomes = biomes,
		pose = {eye.x, eye.y, eye.z, math.deg(player:get_look_horizontal()), math.deg(player:get_look_vertical())},
		spectating = spectators[player:get_player_name()] ~= nil,
	})
end

function verbs.spectate(player, answer, switch)
	local name = player:get_player_name()
	local before = spectators[name]
	if switch == "on" and not before then
		spectators[name] = {
			physics = player:get_physics_override(),
			armor = player:get_armor_groups(),
			hud = player:hud_get_flags(),
			time = minetest.get_timeofday(),
		}
		local hidden = {}
		for _, part in ipairs(HUD) do
			hidden[part] = false
		end
		player:hud_set_flags(hidden)
		player:set_physics_override({gravity = 0, speed = 0})
		player:add_velocity(vector.multiply(player:get_velocity(), -1))
		player:set_armor_groups({immortal = 1})
		minetest.set_timeofday(NOON)
	elseif switch == "off" and before then
		spectators[name] = nil
		player:hud_set_flags(before.hud)
		player:set_physics_override(before.physics)
		player:set_armor_groups(before.armor)
		minetest.set_timeofday(before.time)
	end
	answer({})
end

function verbs.look(player, answer, x, y, z, yaw, pitch)
	player:set_pos(vector.subtract(vector.new(x, y, z), eye_offset(player)))
	player:set_look_horizontal(math.rad(yaw))
	player:set_look_vertical(math.rad(pitch))
	-- As Minecraft's replies do, this shows the driver whether the chat is hidden.
	minetest.chat_send_player(player:get_player_name(), ("mcfill moved you to %d, %d, %d"):format(x, y, z))
	answer({})
end

function verbs.locate(_, answer, biome, x, z)
	for ring = 0, SEARCH_RINGS do
		for i = -ring, ring do
			for k = -ring, ring, math.abs(i) == ring and 1 or 2 * ring do
				local site = {x = x + i * SEARCH_STEP, z = z + k * SEARCH_STEP}
				if is_well_inside(biome, site.x, site.z) then
					return answer(site)
				end
			end
		end
	end
	answer({})
end

-- The server sends only the land that a player faces. Sending all of it at once makes each turn quick.
local function send_land(player, centre, reach)
	for x = -reach, reach do
		for z = -reach, reach do
			for y = -BLOCKS_DOWN, x * x + z * z <= reach * reach + reach and BLOCKS_UP or -math.huge do
				player:send_mapblock(vector.offset(centre, x, y, z))
			end
		end
	end
end

function verbs.arrive(player, answer, x, z)
	local level = minetest.get_spawn_level(x, z)
	if not level then
		return answer({})
	end
	local range = tonumber(minetest.settings:get("viewing_range")) or math.huge
	local reach = math.min(math.ceil(range / BLOCK), MOST_BLOCKS_AWAY)
	local centre = vector.floor(vector.divide(vector.new(x, level, z), BLOCK))
	local low = vector.multiply(vector.offset(centre, -reach, -BLOCKS_DOWN, -reach), BLOCK)
	local high = vector.add(vector.multiply(vector.offset(centre, reach, BLOCKS_UP, reach), BLOCK), BLOCK - 1)
	minetest.emerge_area(low, high, function(_, _, blocks_left)
		if blocks_left == 0 and player:get_pos() then
			local eye = vector.new(x, top_of_land(x, z, low.y, high.y) + HOVER, z)
			player:set_pos(vector.subtract(eye, eye_offset(player)))
			send_land(player, centre, reach)
			answer({eye = eye.y, biome = biome_at(vector.new(x, level, z))})
		end
	end)
end

minetest.register_chatcommand("mcfill", {
	description = "Used by mcfill capture --live",
	func = function(name, asked)
		local function answer(fields)
			fields.asked = asked
			minetest.log("action", "[mcfill] " .. minetest.write_json(fields))
		end
		local words = asked:split(" ")
		for index, word in ipairs(words) do
			words[index] = tonumber(word) or word
		end
		local verb = verbs[table.remove(words, 1)]
		if not (minetest.is_singleplayer() or minetest.check_player_privs(name, "server")) then
			answer({refused = "it needs the server privilege"})
		elseif not pcall(verb, minetest.get_player_by_name(name), answer, unpack(words)) then
			answer({refused = "the mod does not understand it; copy it from mcfill again"})
		end
		return true
	end,
})

minetest.register_on_leaveplayer(function(player)
	spectators[player:get_player_name()] = nil
end)

local function hold_noon()
	if next(spectators) then
		minetest.set_timeofday(NOON)
	end
	minetest.after(5, hold_noon)
end
minetest.after(5, hold_noon)
