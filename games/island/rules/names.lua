-- People's names. They follow from the family tree, so nothing is stored: a first name, the
-- father's surname and the mother's.

local dice = require("rules.dice")
local folk = require("rules.folk")
local state = require("rules.state")

local function words(text)
    local list = {}
    for word in text:gmatch("[^ \n]+") do
        list[#list + 1] = word
    end
    return list
end

local FIRST = {
    female = words([[
        Adela Alba Alicia Amalia Ana Beatriz Belén Blanca Carmen Celia Clara Consuelo Delia Dolores
        Elena Elisa Elvira Estela Eva Flora Gloria Inés Irene Isabel Juana Julia Laura Leonor Lidia
        Lucía Luisa Luz Marina Marta Mercedes Nieves Noemí Olga Paloma Paula Pilar Raquel Rocío Rosa
        Sara Silvia Sofía Teresa Violeta Yolanda]]),
    male = words([[
        Adrián Agustín Alberto Alonso Andrés Arturo Benito Bruno Camilo Carlos César Darío Diego
        Eduardo Elías Emilio Enrique Ernesto Esteban Felipe Félix Gabriel Gaspar Héctor Hugo Ignacio
        Jaime Javier Joaquín Jorge Julián Leandro Lorenzo Lucas Manuel Marcos Mateo Miguel Nicolás
        Óscar Pablo Pedro Rafael Ramón Rubén Salvador Simón Tomás Vicente Víctor]]),
}

local SURNAMES = words([[
    Acosta Aguilar Arce Arroyo Bravo Bueno Cabrera Calvo Campos Cano Carrillo Castaño Cordero Crespo
    Cuevas Delgado Duarte Durán Escobar Espino Ferrer Flores Fuentes Gallardo Garrido Guerra Herrera
    Hidalgo Ibarra Lara Leal Lozano Luna Marín Medina Mena Mesa Molina Montero Mora Naranjo Navarro
    Nieto Olmos Ortega Pacheco Palma Pardo Paredes Peña Pineda Prado Quintana Reyes Ríos Robles
    Rojas Roldán Rosales Salas Serrano Sierra Solano Soto Tejada Toledo Valle Vega Vidal Zamora]])

local names = {}

local function choose(list, id, salt)
    return list[math.floor(#list * dice.mix(3 * id + salt, state.settings.seed)) + 1]
end

local function surname(id)
    local father = folk:person(id).father
    return father ~= 0 and surname(father) or choose(SURNAMES, id, 1)
end

---@param id integer
---@return string
function names.of(id)
    local person = folk:person(id)
    local second = person.mother ~= 0 and surname(person.mother) or choose(SURNAMES, id, 2)
    return ("%s %s %s"):format(choose(FIRST[person.sex], id, 0), surname(id), second)
end

return names
